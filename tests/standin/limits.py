"""Discord's rate limits: fixed windows, announced in every answer's headers."""

import asyncio

# By route: so many requests in so many seconds, for each value of that part of the path.
# Get User and Get Guild Member are as other libraries recorded them. The rest are guesses.
BUCKETS = {
    "user": (30, 30, None),
    "member": (5, 1, "guild"),
    "search": (5, 5, "guild"),
    "reactions": (5, 1, "channel"),
    "bot_fetch": (5, 1, "channel"),
    "bot_edit": (5, 5, "channel"),
    "gateway_info": (2, 5, None),
    "sync": (5, 60, None),
    "login": (1000, 60, None),
    "application": (1000, 60, None),
    "respond": (1000, 1, "token"),
    **dict.fromkeys(("follow_up", "fetch", "edit", "delete"), (5, 2, "token")),
    **dict.fromkeys(("fetch_follow_up", "edit_follow_up"), (5, 2, "token")),
}
OLD_EDITS = 3, 6  # of messages over an hour old, in one channel
GATEWAY_COMMANDS = 120, 60


class Window:
    def __init__(self, limit, seconds):
        self.limit, self.seconds = limit, seconds
        self.used, self.ends = 0, 0

    @property
    def reset_after(self):
        return self.ends - asyncio.get_running_loop().time()

    def take(self):
        """Whether one more request is allowed."""
        if self.reset_after <= 0:
            self.used, self.ends = 0, asyncio.get_running_loop().time() + self.seconds
        self.used += 1
        return self.used <= self.limit

    def headers(self, bucket):
        return {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(self.limit),
            "X-RateLimit-Remaining": str(max(self.limit - self.used, 0)),
            "X-RateLimit-Reset-After": f"{max(self.reset_after, 0) + 0.0005:.3f}",
        }
