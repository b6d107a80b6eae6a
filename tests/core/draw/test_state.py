"""A draw as the event goes on: results, withdrawals, late entries, undo, and the record."""

import json
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from core import Pairing, Player, Refusal
from core.bracket import Format
from core.draw import Draw
from core.draw.channel import as_newly_posted
from core.draw.draw import Announcement
from core.draw.making import DrawOptions, arrange
from core.draw.older import read_format_1
from core.draw.record import read_record, write_record
from core.draw.typed_matches import reopen
from core.roster.columns import Choice, assign_roles
from core.roster.reader import read_sheet
from core.roster.structure import open_sheet
from tests.core import played
from tests.core.draw.events import IDA, SIX, SIX_DOUBLE, after, draws, new, ready, state
from tests.core.roster.sheets import rosterish


@pytest.mark.parametrize(
    ("draw", "changes", "expected"),
    [
        (SIX, "", "DE CF"),
        (SIX, "E", "CF AE"),
        (SIX, "-D", "CF AE"),
        (SIX, "-A D", "CF"),
        (SIX, "-D -E C B", "AB"),
        (SIX, "D C A -B -A", "champion C"),
        (SIX, "+Z", "DE BZ CF"),  # seed 7
        (SIX, "+Z +Y", "AY DE BZ CF"),
        (SIX, "C B +Z", "AZ DE"),  # seed 7's bye has closed, but not seed 8's
        (SIX, "-E +Z", "DZ CF"),
        (SIX, "-E -D +Z", "CF AZ"),  # E's place, and D has not come back with it
        (SIX, "-A D +Z", "CF ZD"),
        (SIX, "-E A +Z", "BZ CF"),  # E's place has closed, but not seed 7's
        (SIX, "D -D +Z", "BZ CF"),
        (SIX, "-C -E +E", "DE BF"),  # their own place, not the first that is free
        (new("A-CDEF"), "-E +Z", "DZ CF"),  # a withdrawn player's place before a typed BYE
        (new("A-CDEF"), "-E +Z +Y", "DZ CF"),  # and that before the next seed, who would face Y
        (new("A-CDEF"), "-E +Z +Y +X", "DZ YX CF"),
        (SIX, "D -D +D", "CF AD"),
        (SIX, "D -D C B +D", "AD"),
        (SIX, "D -D +D <", "CF"),
        (SIX, "D -D C B A !5 +D", "AD"),
        (SIX_DOUBLE, "D C A -D +D", "BC DF"),
        (new("AB", format="double"), "A B -B +B", "BA"),
        (SIX, "D C < <", "DE CF"),
        (new("A-BC", "adjacent"), "+Z", "AZ BC"),
        (new("AB--CD", "adjacent"), "A C", "AC"),
        (SIX_DOUBLE, "D C A", "BC DF"),
        (SIX_DOUBLE, "D C A -D B", "CE AB"),
        (SIX_DOUBLE, "-E C A B", "DF AB"),
        (new("AB", format="double"), "A A", "champion A"),
        (new("AB", format="double"), "A B", "BA"),
        (new("AB", format="double"), "A B A", "champion A"),
        (new("AB", format="double"), "A B -A", "champion B"),
    ],
)
def test_changes(draw, changes, expected):
    assert ready(after(draw, changes)) == expected


@pytest.mark.parametrize(
    ("draw", "changes", "code"),
    [
        (SIX, "A", "no_opponent_yet"),
        (SIX, "D E", "already_out"),
        (SIX, "D -E", "already_out"),
        (SIX, "-D D", "already_withdrawn"),
        (SIX, "D C A B A -A", "no_match_left"),
        (SIX, "C B D A +Z", "byes_gone"),
        (SIX, "+a", "already_entered"),
        (SIX, "+BYE", "not_a_name"),
        (SIX, "+a@example.org", "not_a_name"),
        (new("ABCDEFG"), "D A +Z", "byes_gone"),
        (new("A-CDEFGH", "adjacent"), "C A +Z", "byes_gone"),
        (SIX, "-E A +E", "place_gone"),
        (SIX, "D -D C B A +D", "place_gone"),
        (SIX, "<", "nothing_to_undo"),
        (new("ABCD"), "+Z", "bracket_full"),
        (new("ABCD"), "-D B A +Z", "places_gone"),
        # The walkover that D's withdrawal gave on the losers' side has been used.
        (new("ABCDEFGH", format="double"), "-H D B C B E +Z", "places_gone"),
    ],
)
def test_refusals(draw, changes, code):
    with pytest.raises(Refusal, match=code):
        after(draw, changes)


@pytest.mark.parametrize("pairing", Pairing)
@pytest.mark.parametrize("size", [2, 3, 6, 13, 23])
def test_answers_hold_all_through_played_double_eliminations(size, pairing):
    draw = Draw(tuple(Player(f"p{it + 1}") for it in range(size)), pairing, Format.DOUBLE)
    random = Random(size)
    log = played.play_double(size, pairing, lambda *_: random.random() < 0.5)
    for done, (side, round_, winner, loser) in enumerate(log):
        assert draw.ask([winner, loser]).round[:2] == (side, round_)
        # Whoever wins all the way to a later match was told of it, and of its opponent.
        for player in (winner, loser):
            steps = {step.round[:2]: step for step in draw.ask([player]).steps}
            for *later, x, y in (it for it in log[done:] if player in it[2:]):
                if step := steps.get(tuple(later)):
                    assert x + y - player in step.lowest or step.count > len(step.lowest)
                    assert not draw.lookahead.tournament.beaten.keys() & set(step.lowest)
                if player == y:
                    break
        draw = after(draw, f"p{winner}")
        if side == "losers":
            assert draw.ask([loser]).finish.beaten_in[:2] == (side, round_)


def test_a_path_reaches_the_grand_final_but_not_a_reset_that_may_never_be():
    def rounds(changes, player):
        steps = after(new("ABC", format="double"), changes).ask([player]).steps
        return [(step.round.side[0], step.round.number, step.lowest) for step in steps]

    assert rounds("B", 2) == [("w", 2, (1,))]
    assert rounds("B", 3) == [("l", 1, (1, 2)), ("f", 1, (1, 2))]
    assert rounds("B A", 1) == [("f", 1, (2, 3))]
    assert rounds("B A C C", 1) == [("f", 2, (3,))]


def test_the_way_to_a_meeting_takes_it_that_the_other_keeps_winning_too():
    """H has dropped. A will not, and so D cannot get past A to lose the winners' final."""
    draw = after(new("ABCDEFGH", format="double"), "A D B C")
    steps, _ = draw.ask([8, 1]).on_the_way
    assert [step.lowest for step in steps] == [(5,), (2, 3), (4, 6, 7), (2, 3)]


def test_a_late_entrant_loses_the_contacts_typed_with_their_name():
    event = SIX.replay()
    event.add(" Zed  <zed@example.org>")
    assert event.players[7] == Player("Zed")


@given(draws(), st.lists(st.integers(0, 99), max_size=25), st.integers(0, 99), st.integers(0, 25))
def test_a_withdrawal_is_mended_as_if_it_had_never_happened(first, picks, leaver, when):
    """Each refusal names a match, and reopening those lets the player back."""

    def play(draw, picks):
        for pick in picks:
            if matches := list(draw.ready.values()):
                draw = after(draw, f"#{matches[pick % len(matches)][pick // 50]}")
        return draw

    draw = play(first, picks[:when])
    assume(playing := [it for it in draw.players if it not in draw.standings])
    name = draw.players[playing[leaver % len(playing)]].name
    draw = play(after(draw, f"-{name}"), picks[when:])
    try:
        mended = after(draw, f"+{name}")
    except Refusal as refusal:
        reopenings = [f"!{it.values['match']}" for it in (refusal, *refusal.also)]
        mended = after(draw, " ".join([*reopenings, f"+{name}"]))
    winners = " ".join(result.player.name for result in mended.results)
    assert state(mended) == state(after(first, winners))


def test_a_reopening_that_would_undo_a_return_is_refused_and_alters_nothing():
    """Without A's win, E gets past the losers' first round by A's absence."""
    draw = after(new("ABCDEFGH", format="double"), "A D B C E -A B E +A")
    replayed = draw.replay()
    with pytest.raises(Refusal, match="place_gone"):
        reopen(replayed, "A v H")
    assert replayed.tournament.holders == draw.lookahead.holders


def test_a_replaced_player_is_no_longer_found():
    draw = after(SIX, "-E +Z")
    assert draw.find("z") == 5
    with pytest.raises(Refusal, match="unknown_player"):
        draw.find("E")
    assert ready(after(draw, "+E")) == "DZ BE CF"


def test_a_member_is_not_taken_for_a_withdrawn_namesake():
    event = after(SIX, "-E").replay()
    with pytest.raises(Refusal, match="already_entered"):
        event.add("e", members=(55,))


def test_a_member_who_comes_back_under_another_name_gets_their_own_place():
    event = SIX.replay()
    event.add("Z", members=(55,))
    event.withdraw("E")
    event.withdraw("Z")
    event.add("Renamed", members=(55,))
    assert event.changes[-1] == event.changes[0]


def test_the_limit_on_changes(monkeypatch):
    monkeypatch.setattr("core.draw.state.MAX_CHANGES", 2)
    assert ready(after(SIX, "D C")) == "AD BC"
    with pytest.raises(Refusal, match="too_many_changes"):
        after(SIX, "D C A")


def test_a_projected_place_starts_from_the_results_so_far():
    """A and F are out. B then beats everybody, and E beats G before losing to B."""
    draw = after(new("ABCDEFGH", format="double"), "H G C D E B H C")
    runs = {number: draw.ask([number]).run for number in (2, 4, 5)}
    assert [(match.opponent, match.won) for match in runs[4].matches][:2] == [(2, False)]
    assert [run.place for run in runs.values()] == [(1, False), (5, True), (4, False)]
    assert draw.standings[1] == (7, True)


def moves(kinds):
    return st.lists(st.tuples(st.sampled_from(kinds), st.integers(0, 99)), max_size=30)


def move(draw, kind, pick, step):
    """Makes one change, or returns the same draw if it is refused."""
    name = [player.name for player in draw.players.values()][pick % len(draw.players)]
    change = {"w": name, "-": f"-{name}", "+": f"+{name if pick % 3 else f'late{step}'}"}
    with suppress(Refusal):
        if kind != "=":
            return after(draw, (change | {"!": f"!{pick % 8}", "<": "<"})[kind])
        event = draw.replay()
        event.rename(name, f"p{pick}")
        return draw.after(event)
    return draw


@given(draws(), moves("wwwww--++!!=<"))
def test_any_history_survives_the_record_and_undo_and_ends_with_everybody_placed(draw, moves):
    for step, (kind, pick) in enumerate(moves):
        before, draw = draw, move(draw, kind, pick, step)
        assert kind == "<" or draw is before or state(after(draw, "<")) == state(before)
        assert draw.log[: len(before.log)] == before.log
        stored = write_record(draw)
        assert stored.isascii() and b"\n" not in stored
        assert read_record(stored) == draw and state(read_record(stored)) == state(draw)
        for a, b in combinations(list(draw.players)[:5], 2):
            answer = draw.ask([a, b])
            assert bool(answer.round) != bool(answer.reason)
            assert bool(draw.ask([a]).finish) != bool(draw.ask([a]).next_match)

    settled = draw.standings
    while matches := list(draw.ready.values()):
        draw = after(draw, f"#{matches[0][len(draw.changes) % 2]}")
    tournament = draw.lookahead.tournament
    assert draw.standings.keys() == draw.players.keys()
    assert all(draw.standings[player].number == place.number for player, place in settled.items())
    first = [it for it in draw.standings if draw.standings[it].number == 1]
    assert first == [*filter(None, [draw.champion])]
    if draw.third_place:
        return
    losses = [loser for _, loser in tournament.results.values()]
    lives = 2 if draw.format == Format.DOUBLE else 1
    assert all(losses.count(player) == lives for player in tournament.beaten)
    assert losses.count(tournament.champion) < lives


@given(st.text(max_size=30) | rosterish)
def test_any_roster_survives_the_record(cell):
    quoted = cell.replace('"', '""')
    try:
        sheet = open_sheet(f'"{quoted}"\n\nname,team\n"{quoted}",\n1. Ida,"{quoted}"\nMax,')
        draw = arrange(read_sheet(sheet, assign_roles(sheet, Choice())), DrawOptions())
    except Refusal:
        return
    assert read_record(write_record(draw)) == draw


def logged(*changes):
    return {"log": [["1", None, *changes]]}


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 1},
        {"version": "2"},
        {"extra": 1},
        {"pairing": "swiss"},
        {"title": 5},
        {"author": 7},
        {"lot": {"number": True, "random": True, "protect": 0}},
        {"lot": []},
        {"columns": [["age", "Age"]]},
        {"left_out": [None]},
        {"players": [IDA]},
        {"players": [IDA, IDA]},
        {"players": [IDA, IDA | {"name": "a\nb"}]},
        {"players": [IDA, IDA | {"name": "\ud800"}]},
        {"players": [IDA, IDA | {"name": "x" * 101}]},
        {"players": [IDA, IDA | {"name": "Max", "members": ["x"]}]},
        {"players": [IDA, IDA | {"name": "IDA"}]},
        {"players": [IDA, IDA | {"name": "\u3164"}]},
        {"players": [IDA | {"members": ["5"]}, IDA | {"name": "Max", "members": ["5"]}]},
        {"third_place": 1},
        {"third_place": True, "format": "double"},
        {"online": 1},
        {"told": [[1, [], [], [], None]]},
        {"told": [["1", [[1, 4, 7]], [], [], None]]},
        {"told": [["1", [], [], [[1, 0, 5]], None]]},
        {"told": [["1", [[1, 4, 5, 7]], [], [], None]]},
        {"told": [["1", [[1, 4, "a\n0"]], [], [], None]]},
        {"players": [IDA, IDA | {"name": "Max", "linked": False}]},
        logged(["linked", 1]),
        logged(["linked", 7, "5"]),
        logged(["linked", 1, "5"], ["linked", 2, "5"]),
        {"told": [["1", [], [[1, 4, 5, 3]], [], None]]},
        {"told": [["1", [], [], [[1, 4, "a\nb"]], None]]},
        {"told": [["1", [], [], [], "over"]]},
        logged(["online", 1]),
        {"log": [["1", None, ["withdrew", 1]], ["1", None, ["withdrew", 2]]]},
        {"log": [["1", 7, ["withdrew", 1]]]},
        logged(["won", 1, 4, 4]),  # who has no opponent yet
        logged(["won", 4, 5, 2]),
        logged(["won", 4, 5, 99]),
        logged(["added", 9, IDA]),
        logged(["added", 4, IDA]),
        logged(["added", 0, IDA]),
        logged(["added", 7, IDA | {"name": "a"}]),
        logged(["renamed", 1, "b"]),
        logged(["renamed", 7, "Z"]),
        logged(["withdrew", 7]),
        logged(["drew", 4]),
        logged(["undid"]),
        logged(["undid", 0]),
        logged(["withdrew", 1], ["undid", 0], ["undid", 1]),
        logged(["reopened"]),
        logged(["withdrew", 1], ["reopened", 0]),
        logged(["withdrew", 1], ["won", 4, 5, 1], ["reopened", 1, 0]),
        logged(*[["renamed", 1, "A"]] * 30_001),
        {"players": [IDA, IDA | {"name": " "}]},
        {"players": [IDA, IDA | {"name": "Max", "extra": 1}]},
        {"players": [IDA, IDA | {"name": "Max", "members": ["1"] * 101}]},
    ],
    ids=lambda damage: ascii(damage)[:40],
)
def test_a_damaged_record_is_refused(damage):
    with pytest.raises(Refusal, match="damaged_record"):
        read_record(json.dumps(json.loads(write_record(SIX)) | damage).encode())


@pytest.mark.parametrize(
    "data",
    [b"", b"[]", b"\xff", write_record(SIX)[:-9], b"[" * 100_000, b"[" + b"[]," * 10**6 + b"0]"],
    ids=lambda data: ascii(data[:12]),
)
def test_a_file_that_is_no_record_is_refused_as_damaged(data):
    with pytest.raises(Refusal, match="damaged_record"):
        read_record(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32-be"])
def test_a_record_of_countless_values_is_refused_before_it_is_parsed(monkeypatch, encoding):
    assert read_record(write_record(SIX).decode().encode(encoding)) == SIX
    parsed = []
    monkeypatch.setattr("json.loads", parsed.append)
    with pytest.raises(Refusal, match="damaged_record"):
        read_record(('["\\"",' + "[]," * 600_000 + "0]").encode(encoding))
    assert parsed == []


def test_a_newer_record_is_told_from_a_damaged_one():
    with pytest.raises(Refusal, match="newer_record"):
        read_record(b'{"version": 6, "entirely": "different"}')


def test_a_record_of_too_many_values_says_so_and_has_room_again_as_a_copy(monkeypatch):
    monkeypatch.setattr("core.draw.record.MAX_TOKENS", 500)
    much_called = replace(after(SIX, "D"), announcements=tuple(map(Announcement, range(100))))
    with pytest.raises(Refusal, match="record_too_long"):
        write_record(much_called)
    assert ready(read_record(write_record(as_newly_posted(much_called)))) == "CF AD"


def test_a_record_that_could_not_be_read_back_is_not_written():
    entrants = tuple(Player(f"{it}" + "🔥" * 95) for it in range(10_000))
    with pytest.raises(Refusal, match="record_too_big"):
        write_record(replace(SIX, entrants=entrants))


@pytest.mark.parametrize("data", [b"", b"Ida\n", b"Ida\nMax\nZe", b"Ida\n\nMax\n", b"Ida\n\xff\n"])
def test_a_damaged_format_1_is_refused(data):
    with pytest.raises(Refusal, match="damaged_record"):
        read_format_1(data, Pairing.SEEDED)


def test_limits_on_names_titles_and_records_are_inclusive():
    assert ready(after(SIX, "+" + "z" * 100)) == f"DE B{'z' * 100} CF"
    assert arrange(SIX, DrawOptions(title="t" * 100)).title == "t" * 100
    with pytest.raises(Refusal, match="title_too_long"):
        DrawOptions(title="t" * 101)
    largest = replace(SIX, entrants=tuple(Player(str(it)) for it in range(10_000)))
    padded = write_record(largest).ljust(10 * 2**20)
    assert read_record(padded) == largest
    with pytest.raises(Refusal, match="record_too_big"):
        read_record(padded + b" ")


def test_too_many_for_double_are_refused_before_any_lot():
    sheet = open_sheet("\n".join(f"p{it}" for it in range(1025)))
    with pytest.raises(Refusal, match="too_big_for_double"):
        arrange(read_sheet(sheet, assign_roles(sheet, Choice())), DrawOptions(format=Format.DOUBLE))


def test_after_two_players_have_met_any_meeting_is_a_rematch():
    draw = after(new("ABCD", format="double"), "A B")
    met, strangers = draw.ask([1, 4]).others, draw.ask([1, 3]).others
    assert [(it.first, it.rematch) for it in (met, strangers)] == [(None, 2), (2, None)]


def test_the_mention_of_somebody_else_finds_nobody():
    with pytest.raises(Refusal, match="unknown_player"):
        SIX.find("<@5>")


def test_match_numbers_follow_a_late_entry_and_its_undo():
    state = SIX.replay()
    counts = [len(state.numbering().numbers)]
    for change in (lambda: state.add("G"), state.undo):
        change()
        counts.append(len(state.numbering().numbers))
    assert counts == [5, 6, 5]  # Each match puts one player out.
