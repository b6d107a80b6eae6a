"""A draw replayed: its named players, their tournament, and the rules for changing them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import StrEnum

from core.bracket import Bracket
from core.draw.changes import (
    MAX_CHANGES,
    Added,
    Applied,
    Change,
    Linked,
    Renamed,
    Reopened,
    Switched,
    Undid,
    Withdrew,
    Won,
    in_force,
)
from core.draw.player_table import AGAIN, PlayerId, PlayerTable, as_name
from core.engine.numbering import Numbering
from core.engine.tournament import Tournament
from core.players import MAX_PLAYERS, Player
from core.refusal import Refusal, Refusals


class Effect(StrEnum):
    """What has just become of a change."""

    MADE = "made"
    REPEATED = "repeated"
    REOPENED = "reopened"
    UNDONE = "undone"
    RESTORED = "restored"  # Its reopening was undone.
    LOST = "lost"  # Another edit of the post overwrote it.


class DrawState:
    """A change that is refused alters nothing."""

    def __init__(
        self,
        entrants: Sequence[Player | None],
        bracket: Bracket,
        changes: Iterable[Change],
        authors: Sequence[int | None],
        is_online: bool,
    ) -> None:
        """`authors` has the author of each change."""
        self.entrants, self.first_bracket = entrants, bracket
        self.authors, self.is_online = authors, is_online
        self.changes = list(changes)
        # This lists what has changed since the replay.
        self.news: list[tuple[Effect, Applied]] = []
        self._entries = defaultdict[str, list[int]](list)  # Each name has its entries' positions.
        for position, change in enumerate(self.changes):
            if isinstance(change, Added):
                self._entries[change.player.name].append(position)
        self._replay()
        self.ready_at_first = self.tournament.ready()

    def _start(self) -> None:
        self.players = PlayerTable(self.entrants)
        self.late_ids: dict[int, PlayerId] = {}  # Late entrants hold these numbers.
        self._last_known: dict[PlayerId, Player] = {}  # These were altered, or entered late.
        self.tournament = Tournament(self.first_bracket, self.players)
        self.history: dict[int, Applied] = {}  # These are the changes in force, by position.
        self._numbering: Numbering | None = None

    def _replay(self) -> None:
        self._start()
        for position in in_force(self.changes):
            self.history[position] = self._apply(self.changes[position], position)

    def win(self, typed: str) -> None:
        self.make(self.ready_result(self.players.find(typed)))

    def repeat(self, result: Won) -> None:
        """Notes that a result which is already in was given again."""
        winner, loser = self.players[result.number], self.players[result.loser]
        self.news.append((Effect.REPEATED, Applied(result, winner, loser)))

    def withdraw(self, typed: str) -> None:
        self.make(Withdrew(self.players.find(typed)))

    def add(self, name: str, members: tuple[int, ...] = (), has_custom_name: bool = False) -> None:
        name, players = as_name(name), self.players
        by_id = [players.by_member[it] for it in members if it in players.by_member]
        known = by_id or players.index.named(name) or ([] if members else self.withdrawn_as(name))
        if not known:
            self.make(Added(self._free_number(), Player(name, None, members, has_custom_name)))
        elif by_id and has_custom_name and known[0] not in players.index.named(name):
            raise Refusal("account_taken", name=players[known[0]].name)
        elif not by_id and members:
            raise Refusal("already_entered", name=name)
        elif known[0] in self.tournament.withdrawn:
            self.make(Added(known[0], players[known[0]]))
        else:
            raise Refusal("already_entered", name=players[known[0]].name)

    def withdrawn_as(self, typed: str) -> list[int]:
        """Returns the withdrawn player whom the text names, if any. It must name nobody else."""
        found = self.players.index.with_words(typed) if self.tournament.withdrawn else []
        withdrawn = [number for number in found if number in self.tournament.withdrawn]
        if withdrawn and found[1:]:
            raise Refusal("back_or_new", typed=typed, name=self.players[withdrawn[0]].name)
        return withdrawn

    def rename(self, typed: str, name: str) -> None:
        self.make(Renamed(self.players.find(typed), as_name(name)))

    def reopen(self, results: Iterable[Won], check_time: Callable[[], None] = lambda: None) -> None:
        for result in results:
            # Reopening an earlier match may already have removed this result.
            if result.match in self.tournament.results:
                check_time()
                self.require_winner(result)
                self._reopen_result(result)

    def require_winner(self, result: Won) -> None:
        if self.result_of(result.match) != result:
            raise self.already_decided(result.match)

    def _reopen_result(self, result: Won) -> None:
        """Takes a result back by replaying without it. Results that no longer fit go with it."""
        self._require_room()
        before, gone = self.history, []
        self._start()
        for position, applied in before.items():
            change = applied.change
            if isinstance(change, Won) and (change == result or not self.is_ready(change)):
                gone.append(position)
                continue
            try:
                self.history[position] = self._apply(change, position)
            except Refusal:
                # A later change, such as a withdrawn player's return, is impossible without the
                # result. So the reopening is refused, and the state is put back as it was.
                self._replay()
                raise
        self.news += [(Effect.REOPENED, before[position]) for position in gone]
        self._append(Reopened(tuple(gone)))

    def undo(self, since: int | None = None) -> None:
        """Takes back the last change that is in force, or all from that position on."""
        if not self.history:
            raise Refusal("nothing_to_undo")
        self._require_room()
        first = max(self.history) if since is None else since
        gone = [position for position in self.history if position >= first]
        self.news += [(Effect.UNDONE, self.history[position]) for position in reversed(gone)]
        self.changes.append(Undid(tuple(gone)))
        before = self.history
        self._replay()
        self.news += [
            (Effect.RESTORED, self.history[it]) for it in self.history if it not in before
        ]

    def make(self, change: Won | Withdrew | Added | Renamed | Linked | Switched) -> None:
        self._require_room()
        if isinstance(change, Renamed) and self.players.has_namesake(change.name, change.number):
            raise _no_trading(Refusal("already_entered", name=change.name))
        self.news.append((Effect.MADE, self._append(change)))

    def _append(self, change: Change) -> Applied:
        position = len(self.changes)
        applied = self.history[position] = self._apply(change, position)
        self.changes.append(change)
        if isinstance(change, Added):
            self._entries[change.player.name].append(position)
        return applied

    def ready_result(self, winner: int) -> Won:
        self._require_playing(winner)
        slot = self.tournament.slot_of(winner)
        if slot >= self.tournament.matches.champion_slot:
            raise Refusal("no_match_left", name=self.players[winner].name)
        if not (loser := self.tournament.holders[slot ^ 1]):
            raise Refusal("no_opponent_yet", name=self.players[winner].name)
        return Won(slot // 2, winner, loser)

    def is_ready(self, result: Won) -> bool:
        return set(self.tournament.ready_pair(result.match)) == {result.number, result.loser}

    def numbering(self) -> Numbering:
        """It is kept until a late entry, as one typed line can hold hundreds of numbers."""
        if self._numbering is None:
            self._numbering = Numbering(self.tournament.bracket, self.tournament.player_on)
        return self._numbering

    def match_numbered(self, digits: str) -> int:
        for index, number in self.numbering().numbers.items():
            if str(number) == digits:
                return index
        raise Refusal("no_such_match", typed=digits)

    def result_of(self, match: int) -> Won:
        return Won(match, *self.tournament.results[match])

    def already_decided(self, match: int) -> Refusal:
        winner, loser = (self.players[it].name for it in self.tournament.results[match])
        number = self.numbering().numbers[match]
        refusal = Refusal("already_decided", match=number, winner=winner, loser=loser)
        if author := self.author_of(self.result_of(match)):
            refusal.also.append(Refusal("entered_by", by=author))
        return refusal

    def author_of(self, result: Won) -> int | None:
        position = next(at for at, it in reversed(self.history.items()) if it.change == result)
        return self.authors[position] if position < len(self.authors) else None

    def id_of(self, number: int) -> PlayerId:
        return self.late_ids.get(number, number)

    def player_of(self, id_: PlayerId) -> Player:
        """Returns a player as last known, even if they were replaced or their entry was undone."""
        if isinstance(id_, int):
            return self._last_known.get(id_) or self.entrants[id_ - 1] or Player(f"#{id_}")
        name, _, earlier_entries = id_.partition(AGAIN)
        positions = self._entries.get(name, [])[int(earlier_entries or 0) :]
        entry = self.changes[positions[0]] if positions else None  # It may have been overwritten.
        entered = entry.player if isinstance(entry, Added) else Player(name)
        return self._last_known.get(id_, entered)

    def result_numbered(self, digits: str) -> Won:
        if (match := self.match_numbered(digits)) not in self.tournament.results:
            raise Refusal("no_result", match=int(digits))
        return self.result_of(match)

    def _apply(self, change: Change, position: int) -> Applied:
        players, tournament = self.players, self.tournament
        match change:
            case Won(_, number, loser) if self.is_ready(change):
                tournament.win(number)
                return Applied(change, players[number], players[loser])
            case Withdrew(number):
                self._require_playing(number)
                tournament.withdraw(number)
                return Applied(change, players[number], None)
            case Added(number, player) if (
                number in tournament.withdrawn and players[number] == player
            ):
                self._require_way_back(number)
                tournament.come_back(number)
                return Applied(change, player, player)
            case Added(number, player) if self._is_open(number):
                replaced = players.put(number, player)
                self.late_ids[number] = self._late_id(player.name, position)
                self._last_known[self.id_of(number)] = player
                tournament.enter(number)
                self._numbering = None
                return Applied(change, player, replaced)
            case Renamed(number, name) if not players.has_room_for(name, number):
                raise _no_trading(Refusal("already_entered", name=name))
            case Renamed(number, name):
                return self._alter(
                    change, replace(players[number], name=name, has_custom_name=True)
                )
            case Linked():
                return self._link(change)
            case Switched():
                return Applied(change)
            case Reopened(positions) if isinstance(first := self.changes[positions[0]], Won):
                return Applied(change, players[first.number], players[first.loser])
        raise Refusal("damaged_record")

    def _late_id(self, name: str, position: int) -> PlayerId:
        earlier_entries = bisect_left(self._entries[name], position)
        return f"{name}{AGAIN}{earlier_entries}" if earlier_entries else name

    def _link(self, change: Linked) -> Applied:
        players, number, members = self.players, change.number, change.members
        if others := {players.by_member.get(it, number) for it in members} - {number}:
            raise _no_trading(Refusal("account_taken", name=players[min(others)].name))
        return self._alter(change, replace(players[number], members=members, has_custom_name=True))

    def _alter(self, change: Renamed | Linked, player: Player) -> Applied:
        earlier = self.players.put(change.number, player)
        self._last_known[self.id_of(change.number)] = player
        return Applied(change, player, earlier)

    def _require_room(self) -> None:
        if len(self.changes) >= MAX_CHANGES:
            raise Refusal("too_many_changes", limit=MAX_CHANGES)

    def _require_way_back(self, number: int) -> None:
        tournament, refusals = self.tournament, Refusals()
        for index in tournament.played_without(number, tournament.withdrawn[number]):
            name, match = self.players[number].name, self.numbering().numbers[index]
            a, b = (self.players[it].name for it in tournament.results[index])
            refusals.append(Refusal("place_gone", name=name, match=match, a=a, b=b))
        refusals.raise_any()

    def _require_playing(self, number: int) -> None:
        """Refuses a player with no match left. A title won by walkover can still be given up."""
        name, tournament = self.players[number].name, self.tournament
        if number in tournament.withdrawn:
            raise Refusal("already_withdrawn", name=name)
        if number in tournament.beaten:
            raise Refusal("already_out", name=name)
        if tournament.arrivals[number] >= tournament.matches.champion_slot:
            raise Refusal("no_match_left", name=name)

    def _free_number(self) -> int:
        withdrawn = self.tournament.withdrawn
        byes = [it for it in range(1, self._highest_number + 1) if it not in self.players]
        first_open = None
        for number in filter(self._is_open, (*withdrawn, *byes)):
            if not self._calls_off_a_match(number):
                return number
            first_open = first_open or number
        if first_open:
            return first_open
        if byes:
            raise Refusal("byes_gone")
        raise Refusal("places_gone") if withdrawn else Refusal("bracket_full")

    def _calls_off_a_match(self, number: int) -> bool:
        """Once a draw is online or has a result, people may be playing any match that is ready."""
        tournament = self.tournament
        if not (self.is_online or tournament.results):
            return False
        altered = tournament.altered_by(number, tournament.bracket.line(number) - 1)
        were_ready = altered & self.ready_at_first.keys()
        return any(tournament.ready_pair(it) == self.ready_at_first[it] for it in were_ready)

    @property
    def _highest_number(self) -> int:
        return min(1 << self.tournament.bracket.rounds, MAX_PLAYERS)

    def _is_open(self, number: int) -> bool:
        return 1 <= number <= self._highest_number and self.tournament.is_open(number)


def _no_trading(refusal: Refusal) -> Refusal:
    """Whoever gives one player another's name or account may be trying to swap the two."""
    refusal.also.append(Refusal("no_trading"))
    return refusal
