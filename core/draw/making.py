"""This module makes a new draw from a roster and the organiser's options."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from core.bracket import Format, Pairing
from core.draw.changes import Switched
from core.draw.draw import Draw, Lot
from core.lot import draw_by_lot
from core.players import MAX_NAME, tidy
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
        return notes.is_draw_sheet and not self.pairing and not self.by_lot


def arrange(source: Roster | Draw, options: DrawOptions) -> Draw:
    """Returns the draw as it stands before any lot."""
    if isinstance(source, Draw):
        return _carry_on(source, options)
    lineup, notes = source.lineup, source.notes
    # A name made of mentions passes the reader's limit, and stays long if they get no names.
    if any(len(player.name) > MAX_NAME for player in source.players):
        raise Refusal("name_too_long", limit=MAX_NAME)
    if options.by_lot and None in lineup:  # A lot gives its byes to the top seeds.
        lineup, notes = source.players, replace(notes, left_out=(*notes.left_out, "BYE"))
    as_written = options.pairs_as_written(notes)
    pairing = Pairing.ADJACENT if as_written else options.pairing or Pairing.SEEDED
    if options.protect and options.protect > len(source.players):
        raise Refusal("bad_protect", protect=options.protect, size=len(source.players))
    title = source.title if options.title is None else tidy(options.title) or None
    notes = replace(notes, is_draw_sheet=as_written)
    draw = Draw(
        lineup,
        pairing,
        options.format,
        title,
        notes=notes,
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
    if isinstance(source, Roster):  # How its sheet was read is for the organiser alone.
        draw = replace(draw, notes=Notes())
    if not options.by_lot:
        return draw
    is_random = options.lot is None
    lot = Lot(random_lot if options.lot is None else options.lot, is_random, options.protect or 0)
    players = list(filter(None, draw.entrants))
    entrants = draw_by_lot(players, lot.number, lot.protect, check_time=check_time)
    return replace(draw, entrants=entrants, lot=lot)


def same_players(draw: Draw) -> Roster:
    """Returns those who did not withdraw, by place if the event is over, for a new draw."""
    order = sorted(draw.players) if draw.ready else draw.standings
    players = [draw.players[it] for it in order if it not in draw.lookahead.tournament.withdrawn]
    if len(players) < 2:
        raise Refusal("too_few_players", count=len(players))
    return Roster(tuple(players))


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
