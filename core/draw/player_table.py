"""A draw's players by number. No two share a name, in any case, or a member.

Names that differ only in their quotes can no longer be entered, but a saved draw may have them.
"""

from collections.abc import Iterable

from core.draw.finding import NameIndex
from core.players import MAX_NAME, Player, as_compared, caseless, tidy
from core.refusal import Refusal
from core.roster.cells import public_text
from core.roster.lineup import is_bye

# A first entrant is known by their number, and a late one by the name that they entered under.
# Unlike a name this survives a renaming, and unlike a number it never passes to somebody else.
PlayerId = int | str
AGAIN = "\n"  # If that name had entered before, this follows it, and then how many times it had.


class PlayerTable(dict[int, Player]):
    def __init__(self, entrants: Iterable[Player | None]) -> None:
        self.by_name: dict[str, int] = {}
        self.by_member: dict[int, int] = {}
        self._index: NameIndex | None = None
        for number, player in enumerate(entrants, 1):
            if player:
                self.put(number, player)

    @property
    def index(self) -> NameIndex:
        self._index = self._index or NameIndex(self)
        return self._index

    def find(self, typed: str, member: int | None = None) -> int:
        """Returns the number of the player meant. A whole name is found without the slow index.

        `member` is whose username the text is. That wins over a name that is like it.
        """
        shown_name = typed.strip().removeprefix("@")
        if member not in self.by_member:
            number = self.by_name.get(caseless(typed)) or self.index.find(typed)
            like = self[number]
            # A member who does not play must not be taken for one whose name merely starts alike.
            if member and like.members and caseless(like.name.lstrip("@")) != caseless(shown_name):
                raise Refusal("unknown_player", typed=typed, candidates=((number, like.name),))
            return number
        number = self.by_member[member]
        other = self.by_name.get(caseless(shown_name), number)
        # A phone copies a mention as @ and the member's shown name, capitals and all.
        if other != number and self[other].members and self[other].name == shown_name:
            candidates = tuple((it, self[it].name) for it in sorted((number, other)))
            raise Refusal("several_players", typed=typed, count=2, candidates=candidates)
        return number

    def has_room_for(self, name: str, number: int) -> bool:
        return bool(tidy(name)) and self.by_name.get(caseless(name), number) == number

    def has_namesake(self, name: str, number: int) -> bool:
        """Says whether the name has quotes, and another player has it with either kind."""
        key = as_compared(name)
        others = (other for other, its_number in self.by_name.items() if its_number != number)
        return ("'" in key or '"' in key) and key in map(as_compared, others)

    def put(self, number: int, player: Player) -> Player | None:
        """Gives the player that number. Returns whoever had it before."""
        is_new = all(self.by_member.get(member, number) == number for member in player.members)
        if not (is_new and self.has_room_for(player.name, number)):
            raise Refusal("already_entered", name=player.name)
        if replaced := self.get(number):
            del self.by_name[caseless(replaced.name)]
            for member in set(replaced.members):
                del self.by_member[member]
        self[number], self.by_name[caseless(player.name)], self._index = player, number, None
        self.by_member |= dict.fromkeys(player.members, number)
        return replaced


def as_name(typed: str) -> str:
    name = public_text(typed, 0)
    if not name or is_bye(name) or len(name) > MAX_NAME:
        raise Refusal("not_a_name", limit=MAX_NAME)
    return name
