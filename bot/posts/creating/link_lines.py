"""Words who holds each place of an online draft, and each cell that links nobody."""

from bot.posts.creating.linking import Linking, MissedLink
from bot.posts.members import FAILURES, MAX_FETCHED, Members, Miss
from bot.text.wording import Wording
from core import Player
from core.accounts import MAX_ACCOUNTS


def holders_of(say: Wording, members: Members, player: Player) -> list[str]:
    return [_person(say, members, id_, player.name) for id_ in player.members]


def _person(say: Wording, members: Members, id_: int, beside: str = "") -> str:
    """A member's shown name is left out if it is already there, or is their username."""
    if not (person := members.people.get(id_)):
        return f"<@{id_}>"
    username = say.quote(f"@{person.username}")
    is_new = person.name not in ("", beside, person.username)
    return f"{say.quote(person.name)} ({username})" if is_new else username


def missed_lines(say: Wording, members: Members, linking: Linking) -> list[str]:
    """A failure of the whole look-up is said once, and not for each of its cells."""
    return [_missed_line(say, members, it) for it in linking.missed if it.miss not in FAILURES]


def _missed_line(say: Wording, members: Members, missed: MissedLink) -> str:
    player, written, account, miss = missed
    values: dict[str, object] = {"limit": MAX_FETCHED if miss is Miss.OUTSIDER else MAX_ACCOUNTS}
    if miss in (Miss.SHOWN_NAME, Miss.AMBIGUOUS):
        values["shown"] = _person(say, members, members.shown_as[str(account)])
    if miss is Miss.AMBIGUOUS:
        values["owner"] = _person(say, members, int(members.found[f"@{account}"]))
    return say(f"miss.{miss}", player=say.quote(player, 24), cell=say.quote(written), **values)
