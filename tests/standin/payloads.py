"""The JSON that Discord sends, cut down to the fields discord.py reads."""

APP_ID, USER_ID = "1001", 2002
THREAD, PRIVATE_THREAD = THREADS = 4004, 4005
VOICE_CHANNEL = 5005
TIME = "2026-01-01T00:00:00+00:00"


def user(id_, username):
    return {"id": str(id_), "username": username, "discriminator": "0", "avatar": None}


def member(user, nickname=None, permissions=0):
    fields = {"roles": [], "flags": 0, "joined_at": TIME, "permissions": str(permissions)}
    return fields | {"nick": nickname} | ({"user": user} if user else {})


BOT = user(APP_ID, "bracketbot") | {"bot": True}
APPLICATION = {
    "id": APP_ID,
    "name": "bracketbot",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(USER_ID, "player"),
    "verify_key": "",
}


def guild_id(index):
    """Shard (index % shard count) serves this server."""
    return (index + 720_720) << 22


def channel_id(server):
    return guild_id(server) + 1


def channel(id_):
    return {"id": str(id_), "type": 0, "name": "general", "position": 0}


def guild(index):
    """A modest server, as a bot with the guilds intent gets it: 20 channels and 10 roles."""
    id_ = guild_id(index)
    return {
        "id": str(id_),
        "name": f"Server {index}",
        "unavailable": False,
        "member_count": 100,
        "channels": [channel(id_ + number) for number in range(1, 21)],
        "roles": [{"id": str(id_ + number), "name": f"Role {number}"} for number in range(10)],
        "members": [member(BOT)],
    }


def message(id_, **fields):
    return {
        "id": str(id_),
        "channel_id": "3003",
        "type": 20,
        "author": BOT,
        "content": "",
        "timestamp": TIME,
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
        "embeds": [],
        "flags": 0,
    } | fields


def reactions(ids_by_kind):
    counts = {}
    for (emoji, is_burst), ids in ids_by_kind.items():
        counts.setdefault(emoji, {})["burst" if is_burst else "normal"] = len(ids)
    return [
        {"emoji": {"id": None, "name": emoji}, "me": False}
        | {"count": sum(details.values()), "count_details": details}
        for emoji, details in counts.items()
    ]


def place(member, server, in_thread, in_voice):
    """In the server with that index, or in a DM when it is None."""
    if server is None:
        return {"user": member["user"], "context": 1, "channel": {"id": "3003", "type": 1}}
    where = channel(channel_id(server))
    if in_voice:
        where |= {"id": str(VOICE_CHANNEL), "type": 2}
    if in_thread:
        metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": TIME}
        where |= {"id": str(THREAD), "type": 11, "parent_id": where["id"], "owner_id": str(USER_ID)}
        where |= {"message_count": 1, "member_count": 1, "thread_metadata": metadata}
    if in_thread == "private":
        where |= {"id": str(PRIVATE_THREAD), "type": 12}
    return {"member": member, "context": 0, "guild_id": str(guild_id(server)), "channel": where}


def interaction(id_, type_, data, locale):
    return {
        "id": str(id_),
        "application_id": APP_ID,
        "type": type_,
        "token": f"interaction-{id_}",
        "version": 1,
        "data": data,
        "locale": locale,
        "attachment_size_limit": 10 * 2**20,
    }
