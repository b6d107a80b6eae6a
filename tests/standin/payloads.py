"""The JSON that Discord sends, cut down to the fields discord.py reads."""

APP_ID = "1001"
BOT = {"id": APP_ID, "username": "bracketbot", "discriminator": "0", "avatar": None, "bot": True}
USER = {"id": "2002", "username": "player", "discriminator": "0", "avatar": None}
TIME = "2026-01-01T00:00:00+00:00"
MEMBER = {"user": USER, "roles": [], "flags": 0, "joined_at": TIME, "permissions": "0"}
APPLICATION = {
    "id": APP_ID,
    "name": "bracketbot",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": USER,
    "verify_key": "",
}


def guild_id(index):
    """Shard (index % shard count) serves this server."""
    return (index + 720_720) << 22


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
        "members": [MEMBER | {"user": BOT}],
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


def interaction(id_, type_, data, locale, server):
    """From the server with that index, or from a DM when it is None."""
    if server is None:
        place = {"user": USER, "context": 1, "channel": {"id": "3003", "type": 1}}
    else:
        place = {
            "member": MEMBER,
            "context": 0,
            "guild_id": str(guild_id(server)),
            "channel": channel(guild_id(server) + 1),
        }
    return {
        "id": str(id_),
        "application_id": APP_ID,
        "type": type_,
        "token": f"interaction-{id_}",
        "version": 1,
        "data": data,
        "locale": locale,
        "attachment_size_limit": 10 * 2**20,
    } | place
