"""One interaction, and what the bot's requests have made of it so far."""

import asyncio
import time
from dataclasses import dataclass, field

from tests.standin import rules
from tests.standin.rules import EPHEMERAL, Rejected

MESSAGE, DEFER, MODAL = 4, 5, 9


@dataclass
class Message:
    private: bool
    thinking: bool = True
    body: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)

    @property
    def text(self):
        return self.body.get("content")

    @property
    def buttons(self):
        rows = self.body.get("components", [])
        return {it["label"]: it["custom_id"] for row in rows for it in row["components"]}

    def write(self, body, files):
        rules.check_message(body, files)
        self.thinking, self.body, self.files = False, body, files
        return self


class Exchange:
    def __init__(self, source=None):
        self.source = source  # the message whose button was pressed
        self.messages, self.original, self.modal = [], None, None
        self.acknowledged = self.deferred = False
        self.settled = asyncio.Event()  # the user has a form or a finished message to look at
        self.started, self.seconds = time.perf_counter(), None

    @property
    def reply(self):
        (only,) = self.messages
        return only

    def respond(self, body, files):
        if self.acknowledged:
            raise Rejected("Interaction has already been acknowledged.", code=40060)
        data = body.get("data") or {}
        if body["type"] == MODAL:
            rules.check_modal(data)
            self.modal = data
        else:
            message = Message(private=bool(data.get("flags", 0) & EPHEMERAL))
            self.original = message.write(data, files) if body["type"] == MESSAGE else message
            self.messages.append(message)
        self.acknowledged, self.deferred = True, body["type"] == DEFER

    def edit(self, body, files):
        self._require_original().write(body, files)

    def delete(self, body, files):
        self.messages.remove(self._require_original())
        self.original = None

    def follow_up(self, body, files):
        # The strictest reading of Discord: the original must exist, and while it is "thinking…"
        # a follow-up takes its place and its audience.
        if self._require_original().thinking:
            self.original.write(body, files)
        else:
            self.messages.append(Message(bool(body.get("flags", 0) & EPHEMERAL)).write(body, files))

    def _require_original(self):
        if self.original is None:
            raise Rejected("Unknown Message", 404, 10008)
        return self.original

    def check_settled(self):
        if not any(message.thinking or message.text == "…" for message in self.messages):
            self.seconds = time.perf_counter() - self.started
            self.settled.set()
