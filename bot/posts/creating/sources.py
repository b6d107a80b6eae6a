"""Where entrants come from: a file, some text, or the people who reacted to a message."""

import asyncio
import re
from dataclasses import dataclass

from discord import Attachment, Forbidden, Message, NotFound, Reaction, ReactionType

from bot.files.opening import RECORD_EXTENSIONS, open_file
from bot.interactions.forms import MAX_OPTIONS
from bot.interactions.sending import NETWORK_ERRORS
from bot.posts.members import Members
from bot.text.wording import Wording
from core import Refusal
from core.accounts import MENTION
from core.contacts import has_long_number
from core.mentions import (
    lines_without_mention,
    mentioned_entrants,
    unclear_entrants,
    with_last_mentions_apart,
)
from core.players import MAX_PLAYERS
from core.roster.columns import Choice
from core.roster.reader import Roster
from core.roster.sheet import Doubt

REACTION_SECONDS = 60
_SHEETS = (".csv", ".tsv", ".txt", ".md", ".xlsx", *RECORD_EXTENSIONS)


@dataclass(frozen=True, eq=False)
class Source:
    content: Attachment | Reaction | str
    label: str = ""
    is_bare: bool = False  # A bare list has neither a header nor a title.
    trusts_matches: bool = False  # Whether its lines are matches has been decided already.
    doubts: tuple[Doubt, ...] = ()
    needs_preview: bool = False  # It was typed, but is too doubtful to post at once.
    post_link: str = ""  # The file is on one of the bot's own posts.


def typed_players(text: str) -> Source:
    """Returns the source for /draw's `players` option: mentions, or names between commas."""
    if re.search(r"(?:^|[\s,])@(?:everyone|here)(?:$|[\s,])", text):
        raise Refusal("role_mention")
    text = with_last_mentions_apart(text)
    roster = open_file(text, "", Choice(has_header=False)).entrants
    names = [player.name for player in roster.players] if isinstance(roster, Roster) else []
    doubts = tuple(Doubt("one_player", (name,)) for name in unclear_entrants(names))
    needs_preview = bool(doubts) or any(map(has_long_number, names))
    return Source(text, is_bare=True, doubts=doubts, needs_preview=needs_preview)


def sources_in(say: Wording, message: Message, bot_id: int) -> list[Source]:
    """Returns a message's sources, likeliest first: a sheet, then whatever has most people."""
    # A forwarded message keeps its content in a snapshot.
    shown = message.message_snapshots[0] if message.message_snapshots else message
    is_post = message.author.id == bot_id and not message.flags.ephemeral and shown is message
    link = message.jump_url if is_post else ""
    sheets: list[Source] = []
    other_files: list[Source] = []  # A saved draw may have any name.
    for file in shown.attachments:
        kind = sheets if file.filename.lower().endswith(_SHEETS) else other_files
        if not file.width:  # Only pictures and videos have a width.
            kind.append(Source(file, say("source.file", name=file.filename), post_link=link))
    sized: list[tuple[int, Source]] = []
    if count := len(set(MENTION.findall(shown.content))):
        sized.append((count, _mentions_in(shown.content, say("source.mentions", count=count))))
    for reaction in message.reactions:
        emoji = reaction.emoji if isinstance(reaction.emoji, str) else f":{reaction.emoji.name}:"
        label = say("source.reaction", emoji=emoji, count=reaction.count)
        sized.append((reaction.count, Source(reaction, label, is_bare=True)))
    if text := shown.content.strip():
        sized.append((text.count("\n"), Source(text, say("source.text"))))
    others = [source for _, source in sorted(sized, key=lambda pair: -pair[0])]
    if not (sources := [*sheets, *others, *other_files]):
        raise Refusal("no_source")
    return sources[:MAX_OPTIONS]


def _mentions_in(message: str, label: str) -> Source:
    left_out = lines_without_mention(message)
    doubts = (Doubt("no_mention", left_out),) if left_out else ()
    lines = "\n".join(mentioned_entrants(message))
    return Source(lines, label, is_bare=True, trusts_matches=True, doubts=doubts)


async def who_reacted(reaction: Reaction, members: Members) -> str:
    """Returns the people as mentions, sorted by id so that a lot number repeats its draw."""
    if reaction.count > MAX_PLAYERS + 1:  # One may be a bot's, put there for people to tap.
        raise Refusal("too_many_players", limit=MAX_PLAYERS)
    ids: set[int] = set()
    kinds = list(ReactionType) if reaction.burst_count else [ReactionType.normal]
    try:
        async with asyncio.timeout(REACTION_SECONDS):
            for kind in kinds:
                async for user in reaction.users(limit=MAX_PLAYERS + 1, type=kind):
                    members.learn(user)
                    ids.add(user.id)
    except (Forbidden, NotFound):
        raise Refusal("cannot_list_reactions") from None
    except NETWORK_ERRORS:
        raise Refusal("reactions_failed") from None
    return "\n".join(f"<@{id_}>" for id_ in sorted(ids))
