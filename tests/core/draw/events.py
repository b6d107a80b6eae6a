"""Small draws, and a shorthand for playing them."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from hypothesis import strategies as st

from core import Pairing, Player, Refusal
from core.bracket import Format
from core.draw import Draw
from core.draw.typed_matches import reopen


def new(letters, pairing="seeded", format="single"):
    """One player for each letter; "-" is a typed BYE."""
    entrants = tuple(None if it == "-" else Player(it) for it in letters)
    return Draw(entrants, Pairing(pairing), Format(format))


def after(draw, changes):
    """Such as "A -B +Z !3 <": A wins, B withdraws, Z is added, match 3 reopens, and an undo."""
    event = draw.replay()
    actions = {
        "-": event.withdraw,
        "+": event.add,
        "!": partial(reopen, event),
        "<": lambda _: event.undo(),
    }
    for change in changes.split():
        actions.get(change[0], event.win)(change.lstrip("-+!"))
    return draw.after(event)


def ready(draw):
    names = {number: player.name for number, player in draw.players.items()}
    champion = draw.champion
    matches = (names[a] + names[b] for a, b in draw.ready.values())
    return f"champion {names[champion]}" if champion else " ".join(matches)


def state(draw):
    tournament = draw.lookahead.tournament
    return draw.players, tournament.holders, tournament.beaten, tournament.withdrawn


SIX, SIX_DOUBLE = new("ABCDEF"), new("ABCDEF", format="double")  # A -, D E, B -, C F


@st.composite
def draws(draw):
    places = draw(st.lists(st.sampled_from([True] * 5 + [False]), min_size=2, max_size=14))
    places[0] = places[-1] = True
    entrants = tuple(
        Player(f"p{it}", "팀", (it + 1,)) if there else None for it, there in enumerate(places)
    )
    made = Draw(entrants, draw(st.sampled_from(Pairing)), draw(st.sampled_from(Format)), author=7)
    with suppress(Refusal):
        if (with_third := replace(made, third_place=True)).ready and draw(st.booleans()):
            return with_third
    return made


IDA = {"name": "Ida", "team": None, "members": []}
