"""Makes a new draw from a roster and the organiser's options."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from core.accounts import without_sign_up
from core.bracket import Format, Pairing
from core.draw.changes import Added, Linked, Switched
from core.draw.draw import Draw, Lot
from core.lot import draw_by_lot
from core.players import MAX_NAME, Player, tidy
from core.refusal import Refusal
from core.roster.reader import Notes, Roster


@dataclass(frozen=True)
class DrawOptions:
    pairing: Pairing | None = None
    shuffle: bool = False
    protect: int | None = None
    lot: int | None = None
    format: Format = Format.SINGLE
    title: str | None = None  # None leaves the title to the sheet.
    third_place: bool = False
    online: bool | None = None  # None leaves a saved draw as it is.

    def __post_init__(self) -> None:
        if self.by_lot and self.pairing == Pairing.ADJACENT:
            raise Refusal("lot_needs_seeded")
        if self.third_place and self.format == Format.DOUBLE:
            raise Refusal("third_in_double")
        if len(tidy(self.title or "")) > MAX_NAME:
            raise Refusal("title_too_long", limit=MAX_NAME)

    @property
    def by_lot(self) -> bool:
        return self.shuffle or self.protect is not None or self.lot is not None

    def pairs_as_written(self, notes: Notes) -> bool:
        """A draw sheet keeps its own pairs, unless a pairing or a lot was asked for."""
        keeps_pairs = notes.is_draw_sheet and not notes.outgrew_pairs
        return keeps_pairs and not self.pairing and not self.by_lot


def notes_under(roster: Roster, options: DrawOptions) -> Notes:
    """Returns how the sheet was read, with what these options make of its pairs and byes."""
    byes = ("BYE",) if options.by_lot and None in roster.lineup else ()
    notes = roster.notes
    is_draw_sheet = options.pairs_as_written(notes)
    return replace(notes, left_out=notes.left_out + byes, is_draw_sheet=is_draw_sheet)


def arrange(source: Roster | Draw, options: DrawOptions) -> Draw:
    """Returns the draw as it stands before any lot."""
    if isinstance(source, Draw):
        return _carry_on(source, options)
    # The reader counts each mention as one character, so a name of many may be too long by now.
    if any(len(player.name) > MAX_NAME for player in source.players):
        raise Refusal("name_too_long", limit=MAX_NAME)
    as_written = options.pairs_as_written(source.notes)
    pairing = Pairing.ADJACENT if as_written else options.pairing or Pairing.SEEDED
    # A lot, or seeding an earlier draw's pairs, gives the byes to the top seeds.
    closes_up = options.by_lot or (source.was_adjacent and pairing == Pairing.SEEDED)
    lineup = source.players if closes_up else source.lineup
    if options.protect and options.protect > len(source.players):
        raise Refusal("bad_protect", protect=options.protect, size=len(source.players))
    title = source.title if options.title is None else tidy(options.title) or None
    draw = Draw(
        tuple(it and without_sign_up(it) for it in lineup),
        pairing,
        options.format,
        title,
        third_place=options.third_place,
        began_online=bool(options.online),
    )
    draw.first_bracket()  # An impossible bracket is refused before a slow lot.
    return draw


def make_draw(
    source: Roster | Draw,
    options: DrawOptions,
    random_lot: int,
    check_time: Callable[[], None] = lambda: None,
) -> Draw:
    draw = arrange(source, options)
    if not options.by_lot:
        return draw
    is_random = options.lot is None
    lot = Lot(random_lot if options.lot is None else options.lot, is_random, options.protect or 0)
    players = list(filter(None, draw.entrants))
    entrants = draw_by_lot(players, lot.number, lot.protect, check_time=check_time)
    return replace(draw, entrants=entrants, lot=lot)


class HandedOn(NamedTuple):
    """A place whose accounts are no longer its first ones."""

    player: Player
    first_members: tuple[int, ...]
    own: Player | None  # This is the member who entered, if the new draw gives the place back.


class Turnover(NamedTuple):
    """How a draw's players have changed since they entered."""

    withdrew: list[Player]
    handed_on: dict[int, HandedOn]


def turnover(draw: Draw) -> Turnover:
    withdrawn, replaced = draw.lookahead.tournament.withdrawn, []
    entered = {number: player for number, player in enumerate(draw.entrants, 1) if player}
    first_members = {number: player.members for number, player in entered.items()}
    for change, player, other in draw.history:
        if isinstance(change, Added) and player != other:
            entered[change.number] = change.player
            first_members[change.number] = change.player.members
            replaced += [other] if other else []
        elif isinstance(change, Linked) and not first_members[change.number]:
            first_members[change.number] = change.members
    staying = {number: it for number, it in draw.players.items() if number not in withdrawn}
    handed_on = [it for it, now in staying.items() if {*now.members} != {*first_members[it]}]
    own = _given_back(staying, {number: entered[number] for number in handed_on})
    return Turnover(
        [*replaced, *(draw.players[number] for number in withdrawn)],
        {it: HandedOn(staying[it], first_members[it], own.get(it)) for it in handed_on},
    )


def _given_back(staying: dict[int, Player], entered: dict[int, Player]) -> dict[int, Player]:
    """A place that still has a member's own name is theirs, unless they now hold another."""
    own = {
        number: first
        for number, first in entered.items()
        if first.members and not first.has_custom_name and first.name == staying[number].name
    }
    while True:
        uses = Counter(id_ for it, now in staying.items() for id_ in own.get(it, now).members)
        clashing = [it for it, first in own.items() if any(uses[id_] > 1 for id_ in first.members)]
        if not clashing:
            return own
        own = {number: first for number, first in own.items() if number not in clashing}


def same_players(draw: Draw) -> Roster:
    """Returns those who did not withdraw, for a new draw.

    After an event, they are in order of place. Before its end, the new draw is likely to replace
    it, and so has its title and any pairs that were made by hand.
    """
    order = sorted(draw.players) if draw.ready else draw.standings
    own = {number: it.own for number, it in turnover(draw).handed_on.items()}
    staying = (it for it in order if it not in draw.lookahead.tournament.withdrawn)
    players = {number: own.get(number) or draw.players[number] for number in staying}
    if len(players) < 2:
        raise Refusal("too_few_players", count=len(players))
    title = draw.title if draw.ready else None
    if not (draw.ready and draw.pairing == Pairing.ADJACENT):
        return Roster(tuple(players.values()), title=title)
    lineup = tuple(map(players.get, range(1, max(players) + 1)))
    return Roster(lineup, Notes(is_draw_sheet=True), title, was_adjacent=True)


def seeds_close_up(saved: Draw, options: DrawOptions) -> bool:
    """Says whether an unfinished seeded draw has gaps, which a new one in its order closes."""
    has_gaps = saved.lookahead.tournament.withdrawn or len(saved.players) < saved.bracket.size
    stays_seeded = saved.pairing == Pairing.SEEDED and options.pairing != Pairing.ADJACENT
    return bool(saved.ready and has_gaps and stays_seeded and not options.by_lot)


def next_options(saved: Draw, options: DrawOptions, format: Format | None) -> DrawOptions:
    """A new draw keeps the saved one's format and third-place match, unless asked for another.

    Asking for that match asks for single elimination. It is dropped if too few players are left.
    """
    format = format or (Format.SINGLE if options.third_place else saved.format)
    options = replace(options, format=format)
    with suppress(Refusal):
        kept = replace(options, third_place=options.third_place or saved.third_place)
        arrange(same_players(saved), kept)
        return kept
    return options


def _carry_on(draw: Draw, options: DrawOptions) -> Draw:
    """Carries a saved draw on. Only its title, and whether it is online, may change."""
    if options.by_lot or options.pairing not in (None, draw.pairing):
        raise Refusal("already_drawn")
    if options.format not in (Format.SINGLE, draw.format) or options.third_place > draw.third_place:
        raise Refusal("already_drawn")
    if options.online is not None and options.online != draw.online:
        state = draw.replay()
        state.make(Switched(options.online))
        draw = draw.after(state)
    return replace(draw, title=tidy(options.title or "") or draw.title)
