"""The model's rule for withdrawals is like the bot's, so both must give the manual's examples.

Each case was worked out from "Standings" in docs/draws.md. Eight seeds pair A-H, D-E, B-G and C-F.
"""

import pytest

from tests.bot.random_nights.model import Event, Person, Shape
from tests.core.draw.events import after, new

CASES = {
    "loses the match that they missed": ("ABCDEFGH", "single", "-H", "H5"),
    "keeps the rounds that they won": ("ABCDEFGH", "single", "A -A", "A3 H5"),
    "a bye is no missed match": ("ABCDEF", "single", "-B", "B3"),
    "keeps a walkover that was already won": ("ABCDEFGH", "single", "-H B -A", "A3 G5 H5"),
    "loses it if the opponent comes back": ("ABCDEFGH", "single", "-H B -A +H", "A5 G5"),
    "loses it if the opponent is replaced": ("ABCDEFGH", "single", "-H B -A +Z", "A5 G5"),
    "two who withdraw together both lose": ("ABCDEFGH", "single", "-H -A", "A5 H5"),
    "so places can skip": ("ABCDEFGH", "single", "-H -A -D -E B C B", "B1 C3 A5 D5 E5 F5 G5 H5"),
    "in double, they lose twice": ("ABCDEFGH", "double", "-A", "A7"),
    "and drop as far as a loss would take them": ("ABCDEFGH", "double", "A D A -A", "A3"),
}


def modelled(letters, format, changes):
    people = {it: Person(it) for it in (*letters, "Z")}
    event = Event(tuple(people[it] for it in letters), Shape(format == "double"))
    for change in changes.split():
        person = people[change[-1]]
        if change[0] == "-":
            event = event.then("withdrew", person)
        elif change[0] == "+":
            is_back = person in event.withdrawn
            event = (
                event.then("returned", person) if is_back else event.with_late_entry(person, event)
            )
        else:
            ((match, pair),) = (it for it in event.ready.items() if person in it[1])
            event = event.then("won", person, pair[pair[0] is person], match)
    return {f"{person.first_name}{place}" for person, place in event.places.items()}


@pytest.mark.parametrize(("letters", "format", "changes", "places"), CASES.values(), ids=CASES)
def test_a_player_who_withdraws(letters, format, changes, places):
    draw = after(new(letters, format=format), changes)
    played = {f"{draw.players[it].name}{place.number}" for it, place in draw.standings.items()}
    assert played == modelled(letters, format, changes) == set(places.split())
