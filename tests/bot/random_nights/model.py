"""An event as its organiser means it, worked out from the manual's rules and with none of the bot.

All that is kept is a list of happenings. Everything else is played out afresh from that list.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from tests.core.played import lines

NOBODY, UNKNOWN = "nobody", "unknown"


@dataclass(frozen=True, eq=False)
class Person:
    first_name: str
    first_accounts: tuple = ()


class Happening(NamedTuple):
    kind: str
    person: Person | None = None
    detail: object = None  # It is the loser, a seed, a name, accounts, or whether to be online.
    match: tuple | None = None


class Shape(NamedTuple):
    is_double: bool = False
    pairing: str = "seeded"
    has_third: bool = False


@cache
def layout(size, is_double, pairing, has_third):
    """Returns each match, as (side, stage, index), with its two sources, in playing order."""
    rounds, matches = (size - 1).bit_length(), {}

    def add_round(side, stage, pairs):
        keys = {(side, stage, index): pair for index, pair in enumerate(pairs)}
        matches.update(keys)
        return [("winner", key) for key in keys], [("loser", key) for key in keys]

    def neighbours(field):
        return zip(field[::2], field[1::2], strict=True)

    seeds = [("seed", seed) for seed in lines(2**rounds, pairing)]
    field, survivors = add_round("winners", 1, neighbours(seeds))
    top = 2 ** (rounds - 1)
    for r in range(2, rounds + 1):
        if is_double:
            survivors, _ = add_round("losers", 2 * r - 3, neighbours(survivors))
        if has_third and r == rounds:
            add_round("third", 1, neighbours([("loser", match) for _, match in field]))
        field, losers = add_round("winners", r, neighbours(field))
        if is_double:
            flip = (0 if r % 2 else top) | (top - 1 if r & 2 else 0)
            dropping = {((match << r) ^ flip) >> r: it for match, it in enumerate(losers)}
            pairs = [(dropping[match], it) for match, it in enumerate(survivors)]
            survivors, _ = add_round("losers", 2 * r - 2, pairs)
    if is_double:
        winners, losers = add_round("final", 1, [(field[0], survivors[0])])
        add_round("final", 2, [(winners[0], losers[0])])
    return matches


class Event:
    def __init__(self, entrants, shape, happenings=()):
        """An entrant of None is a typed BYE."""
        self.entrants, self.shape, self.happenings = entrants, shape, happenings
        self.matches = layout(len(entrants), *shape)
        self.seats = {seed: person for seed, person in enumerate(entrants, 1) if person}
        self.results, self.names, self.links, self.is_online = {}, {}, {}, True
        self.withdrawn = {}  # Each has the results that were in when they left.
        for kind, person, detail, match in happenings:
            if kind == "won":
                self.results[match] = person, detail
            elif kind == "withdrew":
                self.withdrawn[person] = dict(self.results)
            elif kind == "returned":
                del self.withdrawn[person]
            elif kind == "entered":
                self.withdrawn.pop(self.seats.get(detail), None)
                self.seats[detail] = person
            elif kind == "renamed":
                self.names[person] = detail
            elif kind == "linked":
                self.links[person] = detail
            else:
                self.is_online = detail

    def name(self, person):
        return self.names.get(person, person.first_name)

    def accounts(self, *people):
        return [it for person in people for it in self.links.get(person, person.first_accounts)]

    def then(self, *fields):
        return Event(self.entrants, self.shape, (*self.happenings, Happening(*fields)))

    def play_out(self, results, absent):
        """Returns who stands in each match, the champion, and who wins any third-place match."""
        holder, pairs, to_play = {}, {}, dict(results)
        for match, sources in self.matches.items():
            pair = [
                self.seats.get(source, NOBODY) if kind == "seed" else holder[kind, source]
                for kind, source in sources
            ]
            gone = absent.difference(*to_play.values())
            x, y = pairs[match] = tuple(NOBODY if it in gone else it for it in pair)
            if match in results:
                winner, loser = to_play.pop(match)
                loser = NOBODY if match[:2] == ("final", 1) and winner is x else loser
            elif NOBODY in (x, y):
                winner, loser = y if x is NOBODY else x, NOBODY
            else:
                winner = loser = UNKNOWN
            holder["winner", match], holder["loser", match] = winner, loser
        return pairs, winner, holder.get(("winner", ("third", 1, 0)), NOBODY)

    @cached_property
    def played_out(self):
        return self.play_out(self.results, set(self.withdrawn))

    @cached_property
    def ready(self):
        return {
            match: pair
            for match, pair in self.played_out[0].items()
            if match not in self.results and not {NOBODY, UNKNOWN} & set(pair)
        }

    @property
    def champion(self):
        return None if self.played_out[1] in (NOBODY, UNKNOWN) else self.played_out[1]

    @property
    def is_possible(self):
        """Says whether every result is between the two people who reach that match."""
        return all({*self.played_out[0][it]} == {*pair} for it, pair in self.results.items())

    @cached_property
    def numbered(self):
        """Returns the matches that are no byes, by their numbers."""
        pairs, *_ = self.play_out({}, set())
        return dict(enumerate((match for match, pair in pairs.items() if NOBODY not in pair), 1))

    def called_off_in(self, later):
        still_on = {match: {*pair} for match, pair in (later.ready | later.results).items()}
        return [match for match, pair in self.ready.items() if still_on.get(match) != {*pair}]

    def with_late_entry(self, person, before):
        """A late player takes a withdrawn player's place if one is open, and otherwise a bye.

        They pass over a place that would call off a match that was ready before the form.
        """
        seed_of = {holder: seed for seed, holder in self.seats.items()}
        seeds = range(1, 2 ** (len(self.entrants) - 1).bit_length() + 1)
        places = [*map(seed_of.get, self.withdrawn), *(it for it in seeds if it not in self.seats)]
        events = (self.then("entered", person, seed) for seed in places)
        possible = [event for event in events if event.is_possible]
        if before.is_online or self.results:
            already_off = {*before.called_off_in(self)}
            possible.sort(key=lambda event: bool({*before.called_off_in(event)} - already_off))
        return next(iter(possible), None)

    def without(self, match):
        """Takes a result back with those that depended on it, if all else can still stand."""
        event = Event(self.entrants, self.shape)
        for it in self.happenings:
            is_ready = {*event.ready.get(it.match, ())} == {it.person, it.detail}
            if it.kind != "won" or (it.match != match and is_ready):
                event = event.then(*it)
                if not event.is_possible:
                    return None
        return event

    def _next_after_losing(self, match):
        """Returns the next match that is no bye for the loser of this one, if they get another."""
        source = ("loser", match) if match[0] == "winners" else None
        for later, sources in self.matches.items():
            if source in sources and later in self.numbered.values():
                return later
            source = ("winner", later) if source in sources else source
        return None

    def _place_for_losing(self, match):
        side, stage, _ = self._next_after_losing(match) or match
        if side in ("final", "third"):
            return 2 if side == "final" else 4
        later = [it for it in self.numbered.values() if it[0] == side and it[1] > stage]
        return len(later) + (3 if self.shape.is_double else 2)

    def _missed_matches(self):
        """Whoever came back or entered late is taken to have been there all along."""
        missed, absent, given_up = {}, set(), []
        for person, results in self.withdrawn.items():
            pairs, *_ = self.play_out(results, absent)
            start = max(
                (list(pairs).index(it) for it in results if person in results[it]), default=-1
            )
            ahead = [it for it in list(pairs)[start + 1 :] if person in pairs[it]]
            contested = (it for it in ahead if NOBODY not in pairs[it] or (it, results) in given_up)
            missed[person] = next(contested, ahead[-1])
            given_up.append((missed[person], results))
            absent.add(person)
        return missed

    @cached_property
    def places(self):
        _, champion, third = self.played_out
        places = {it: place for it, place in ((champion, 1), (third, 3)) if isinstance(it, Person)}
        for match, (winner, loser) in self.results.items():
            gets_a_reset = match[:2] == ("final", 1) and winner is not self.played_out[0][match][0]
            if not (gets_a_reset or self._next_after_losing(match)):
                places[loser] = self._place_for_losing(match)
        missed = self._missed_matches()
        return places | {it: self._place_for_losing(match) for it, match in missed.items()}

    @property
    def still_in(self):
        return [it for it in self.seats.values() if it not in self.places]
