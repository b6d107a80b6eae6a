"""Reopening and renaming, forms that have gone stale, and older records."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import Player, Refusal
from core.draw import Draw
from core.draw.form_reader import FormReader
from core.draw.older import read_format_1
from core.draw.record import read_record, write_record
from core.draw.revisions import as_of, revision
from core.draw.typed_matches import reopen
from tests.core.draw.events import IDA, SIX, SIX_DOUBLE, after, draws, new, ready, state


@pytest.mark.parametrize(
    ("draw", "changes", "expected", "gone"),
    [
        (SIX, "D C A B A !1", "DE", "DAA"),
        (SIX, "D C A B A !5", "AB", "A"),
        (SIX, "D C -D B !1", "AE", "D"),  # E has the walkover that D's withdrawal now gives
        (SIX_DOUBLE, "D C A B D C !2", "CF", "CBDC"),
        (new("AB", format="double"), "A B B !1", "AB", "ABB"),  # the same pair, three times
    ],
)
def test_reopening(draw, changes, expected, gone):
    *earlier, last = changes.split()
    event = after(draw, " ".join(earlier)).replay()
    reopen(event, last.replace("!", " #"))
    assert "".join(applied.player.name for _, applied in event.news) == gone
    assert ready(after(draw, changes)) == expected


@given(draws(), st.lists(st.integers(0, 99), min_size=1, max_size=25), st.integers(0, 99))
def test_reopening_equals_never_having_entered_it_or_what_followed(first, picks, wrong):
    """A result follows from another if it has a player whom that one, or a follower, sent on."""
    draw, results = first, []
    for pick in picks:
        if matches := list(draw.ready.items()):
            index, pair = matches[pick % len(matches)]
            results.append((draw.numbering.numbers[index], pair[pick // 50], set(pair)))
            draw = after(draw, f"#{pair[pick // 50]}")
    number, kept, affected = results[wrong % len(results)][0], [], set()
    for match, winner, pair in results:
        if match == number or pair & affected:
            affected |= pair
        else:
            kept.append(f"#{winner}")
    assert state(after(draw, f"!{number}")) == state(after(first, " ".join(kept)))


@pytest.mark.parametrize(("change", "code"), [("!2", "no_result"), ("!6", "no_such_match")])
def test_only_a_played_match_reopens(change, code):
    with pytest.raises(Refusal, match=code):
        after(SIX, f"D {change}")


@pytest.mark.parametrize("change", ["<", "!1", "C"])
def test_every_kind_of_change_counts_towards_the_limit(monkeypatch, change):
    monkeypatch.setattr("core.draw.state.MAX_CHANGES", 1)
    with pytest.raises(Refusal, match="too_many_changes"):
        after(SIX, f"D {change}")


def test_a_renamed_player_keeps_their_place_team_and_member():
    draw = Draw((Player("Ida", "Owls", (5,)), Player("Max")), "seeded")
    event = draw.replay()
    event.rename("ida", "IDA <ida@example.org>")
    assert draw.after(event).players[1] == Player("IDA", "Owls", (5,))
    for name, code in (("max", "already_entered"), ("bye", "not_a_name")):
        with pytest.raises(Refusal, match=code):
            event.rename("ida", name)


def test_a_replaced_member_can_enter_again():
    draw = Draw((Player("Ida", members=(5,)), *map(Player, "ABCDE")), "seeded")
    event = after(draw, "-Ida +Z").replay()
    event.add("Ida", (5,))
    assert event.players[7].members == (5,)


def submit(shown, current, draw=SIX, **form):
    """Fills in a form that showed one state, when the draw has come to another."""
    now = after(after(draw, shown), current)
    reader = FormReader(as_of(now, revision(after(draw, shown).changes)))
    for method, value in form.items():
        corrections = [form.get("results", "")] * (method == "reopen")
        getattr(reader, method)(*[value, *corrections] if value else [])
    return now.after(reader.request().carry_out(now))


@pytest.mark.parametrize(
    ("shown", "current", "form", "expected"),
    [
        ("", "C", {"ticked": [4, 4]}, "AD BC"),
        ("", "D", {"ticked": [4]}, "CF AD"),  # once, though D now has A to play
        ("", "D", {"results": "D beat E"}, "CF AD"),
        ("D", "", {"results": "D beat E"}, "CF AD"),
        ("", "", {"results": "d > e\n\nD beats E 2-1\nA def. D (11:9, 11–7)"}, "CF"),
        ("D C", "", {"reopen": "1", "results": "E beat D"}, "AE BC"),
        ("D C A", "", {"reopen": "1, 3"}, "DE BC"),
        ("D C", "", {"reopen": "Match 1, 2경기"}, "DE CF"),
        ("D C A", "", {"reopen": "e v d", "results": "E beat D\nE beat A"}, "BC"),
        ("", "", {"ticked": [4], "results": "D beat A"}, "CF"),
        ("D C", "", {"undo": None}, "DE CF"),
        ("-E +Z", "", {"undo": None, "withdraw": "E"}, "CF AD"),
        ("", "", {"rename": "D > X\nE > D\nX > E"}, "ED CF"),
        ("", "", {"rename": "D = Di\nE -> Ed\nc → Cy"}, "DiEd CyF"),
    ],
)
def test_forms(shown, current, form, expected):
    assert ready(submit(shown, current, **form)) == expected


@pytest.mark.parametrize(
    ("shown", "current", "form", "codes"),
    [
        ("", "E", {"ticked": [4]}, "already_decided"),
        ("", "", {"ticked": [4, 5]}, "two_winners"),
        ("E", "", {"results": "D beat E\nE >"}, "already_decided result_how"),
        ("", "-E", {"ticked": [4]}, "match_changed"),
        ("", "-E +Z", {"ticked": [4]}, "player_changed"),
        ("", "-E +Ed", {"withdraw": "E"}, "player_changed"),
        ("", "-E +Ed", {"rename": "E > Z"}, "player_changed"),
        ("D", "!1 -E +Z Z", {"reopen": "1"}, "player_changed"),
        ("D", "!1 E", {"reopen": "1"}, "already_decided"),
        ("D", "!1", {"reopen": "1"}, "stale_form"),
        ("D", "C", {"undo": None}, "stale_form"),
        ("D", "<", {"undo": None}, "stale_form"),
        ("", "", {"undo": None}, "nothing_to_undo"),
        (
            "",
            "",
            {"results": "A\nD\nD beat C\nQ beat F\n>F"},
            "result_how name_both not_opponents unknown_player result_how",
        ),
        ("", "D", {"withdraw": "E\nQ\nR"}, "unknown_player unknown_player"),
        ("D", "", {"withdraw": "E\nQ"}, "already_out unknown_player"),
        ("", "D C", {"withdraw": "E, F"}, "already_out already_out"),
        ("", "", {"rename": "D\nE > bye"}, "rename_how not_a_name"),
        ("", "", {"reopen": "1\n9\nx\nD v E"}, "no_result no_such_match reopen_how not_played"),
        ("", "", {"results": "D v E\nD 1-1 E\nMatch 1"}, "result_how result_how result_how"),
        ("", "", {"results": "Match 2: D beat E"}, "other_players"),
        ("D C", "", {"reopen": "D beat E (match 2)"}, "other_players"),
    ],
)
def test_forms_that_are_refused(shown, current, form, codes):
    with pytest.raises(Refusal) as caught:
        submit(shown, current, **form)
    assert [it.code for it in (caught.value, *caught.value.also)] == codes.split()


def test_a_form_from_an_edit_that_was_lost_is_stale():
    with pytest.raises(Refusal, match="stale_form"):
        as_of(after(SIX, "E"), revision(after(SIX, "D").changes))


def test_the_grand_finals_line_twice_does_not_decide_the_reset():
    draw = new("AB", format="double")
    for shown, current in (("A", ""), ("A", "B"), ("A B", "")):
        assert ready(submit(shown, current, draw, results="B beat A\nB beat A")) == "BA"
    assert ready(submit("A B", "", draw, results="A beat B")) == "champion A"
    assert ready(submit("A", "", draw, results="A beat B")) == "champion A"


def test_names_that_hold_a_separator_or_a_score():
    draw = Draw(tuple(map(Player, ["We Beat You", "Class 3-1", "a>b", "Class"])), "adjacent")
    assert (
        ready(submit("", "", draw, results="We Beat You beat Class 3-1\na>b > Class 3-0"))
        == "We Beat Youa>b"
    )
    with pytest.raises(Refusal, match="name_both"):
        submit("", "", draw, results="We Beat You")


@pytest.mark.parametrize("method", ["reopen", "results", "withdraw", "rename"])
def test_a_long_form_can_be_stopped(method):
    def stop():
        raise TimeoutError

    with pytest.raises(TimeoutError):
        getattr(FormReader(after(SIX, "D"), stop), method)("1")


def format_2(players, changes=()):
    record = {"version": 2, "format": "single", "pairing": "seeded", "draw_sheet": False}
    record |= dict.fromkeys(("title", "lot", "author", "language")) | {
        "columns": [],
        "left_out": [],
    }
    return json.dumps(record | {"players": players, "changes": changes}).encode()


def test_what_only_older_formats_allowed_still_opens_and_saves():
    pair = {"team": None, "members": ["5"]}
    players = [pair | {"name": "Ida"}, pair | {"name": "IDA"}, IDA | {"name": "\u3164"}]
    draw = read_record(format_2(players, [["added", 4, pair | {"name": "ida #2"}]]))
    assert [it.name for it in draw.players.values()] == ["Ida", "IDA #2", "#3", "ida #2 #4"]
    assert [it.members for it in draw.players.values()] == [(5,), (), (), ()]
    assert read_record(write_record(draw)) == draw
    assert len(read_format_1(b"Ida\nIDA\n", "seeded").players) == 2


@pytest.mark.parametrize(
    ("names", "changes"),
    [("AA", []), ("AB", [["won", 3]]), ("ABC", [["won", 1]]), ("AB", [["renamed", 1, "C"]])],
)
def test_a_damaged_format_2_is_refused(names, changes):
    with pytest.raises(Refusal, match="damaged_record"):
        read_record(format_2([IDA | {"name": it} for it in names], changes))


def test_a_made_up_name_gives_way_to_a_real_one():
    players = [IDA | {"name": it} for it in ("a", "a #3", "A")]
    assert read_record(format_2(players)).players[3].name == "A #10003"


@pytest.mark.parametrize(
    ("form", "checks"), [({"reopen": "1, 2"}, 3), ({"withdraw": "A, B"}, 3), ({}, 0)]
)
def test_the_time_is_checked_before_each_step_that_may_be_slow(form, checks):
    draw, calls = after(SIX, "D C"), []
    reader = FormReader(draw, lambda: calls.append("read"))
    for method, text in form.items():
        getattr(reader, method)(text)
    request = reader.request()
    request.add = [Player("Z")]
    request.carry_out(draw, lambda: calls.append("carried out"))
    assert calls == ["read"] * checks + ["carried out"] * (len(request.reopen) + 1)


WORDINGS = [
    *("Match 1: D beat E", "D beat E (match 1)", "D 2-0 E", "E 0-2 D", "E 9 – 11 D", "• D beat E"),
    *("1경기: D > E", "D 승, E 패", "D 승, E 패 (1경기)", "Match 1 (losers): #4 D beat #5 E"),
    *("Reopened: D beat E (match 1)", "Quarter-final: @D beat @E · reported by E"),
]


@pytest.mark.parametrize("line", WORDINGS)
def test_a_result_is_read_in_any_wording_in_both_boxes(line):
    assert ready(submit("", "", results=line)) == "CF AD"
    assert ready(submit("D C", "", reopen=line)) == "DE BC"


@pytest.mark.parametrize(
    "line",
    [
        *("Match 1", "1경기", "#1", "Match 1 (losers)", "E vs. D", "Match 1: #4 D v #5 E"),
        *("1경기(패자조): #4 D 대 #5 E", "D v E was reopened", "E beat D"),
    ],
)
def test_a_match_is_reopened_in_any_wording(line):
    assert ready(submit("D C", "", reopen=line)) == "DE BC"


FOUR_DOUBLE = new("ABCD", format="double")
TWICE = "A B A C B A"  # A beat B in match 4, and again in the grand final, which is match 6.
ONE_EACH = "A B A C B B"  # B won the grand final, so the reset is ready.


@pytest.mark.parametrize(
    ("played", "reopened", "result", "expected"),
    [
        (TWICE, "Match 4: A v B", "B beat A", "AC"),
        (TWICE, "A v B", "Match 4: B beat A", "AC"),
        (TWICE, "A v B", "Match 6: B beat A", "BA"),
        (ONE_EACH, "A v B", "B beat A", "AC"),
        (ONE_EACH, "B v A", "A beat B", "champion A"),
        (ONE_EACH, "A beat B", " ", "AB"),
        (ONE_EACH, "A beat B", "A beat B", "champion A"),
        (f"{ONE_EACH} A", "Match 7", "B beat A", "champion B"),
    ],
)
def test_a_correction_means_the_meeting_that_it_contradicts(played, reopened, result, expected):
    assert ready(submit(played, "", FOUR_DOUBLE, reopen=reopened, results=result)) == expected


@pytest.mark.parametrize(
    ("played", "form", "offered"),
    [
        (TWICE, {"reopen": "A v B", "results": "B beat A"}, {4: "winners_side", 6: "grand_final"}),
        (TWICE, {"results": "B beat A"}, {4: "winners_side", 6: "grand_final"}),
        (ONE_EACH, {"reopen": "A v B"}, {4: "winners_side", 6: "grand_final"}),
        (f"{ONE_EACH} B", {"results": "A beat B"}, {6: "grand_final", 7: "reset"}),
        ("A B A C C A", {"reopen": "B v C"}, {2: "winners_side", 5: "losers_side"}),
    ],
)
def test_an_unclear_correction_offers_each_meeting(played, form, offered):
    with pytest.raises(Refusal, match="which_meeting") as caught:
        submit(played, "", FOUR_DOUBLE, **form)
    assert [(it.values["match"], it.code[7:]) for it in caught.value.also] == [*offered.items()]


def test_in_the_terminal_a_pair_who_met_twice_means_their_latest_match():
    event = after(FOUR_DOUBLE, TWICE).replay()
    reopen(event, "A v B")
    assert len(event.tournament.results) == 5


@pytest.mark.parametrize(
    "line",
    [
        r"Final: <@5> beat max\_b · by <@9>",
        r"Final: <@5> / <@6> beat max\_b · reported by ida",
        r"**Called off:** Final: Ida (<@5>) > max\_b",
    ],
)
def test_a_line_is_read_as_it_is_copied_raw(line):
    draw = Draw((Player("Ida", members=(5, 6)), Player("max_b")), "seeded")
    assert ready(submit("", "", draw, results=line)) == "champion Ida"
    assert ready(submit("Ida", "", draw, reopen=line)) == "Idamax_b"


def test_a_raw_name_is_found_in_every_box_and_a_real_backslash_is_kept():
    draw = Draw((Player("Ida", members=(5,)), *map(Player, [r"a\_b", "a_b", "max_b"])), "adjacent")
    assert ready(submit("", "", draw, withdraw=r"max\_b", rename="<@5> > Di")) == r"Dia\_b"
    for line in (r"a\_b beat Ida", r"a\\\_b beat Ida"):
        assert submit("", "", draw, results=line).results[0].player.name == r"a\_b"
    assert submit("", "", draw, results=r"max\_b \> a_b").results[0].player.name == "max_b"


def test_a_numbered_line_decides_the_reset():
    draw = new("AB", format="double")
    assert ready(submit("A B", "", draw, results="Match 3: B beat A")) == "champion B"
    assert ready(submit("A B B", "", draw, results="B beat A")) == "champion B"


def test_names_that_look_like_the_words_around_them():
    names = ["Re: Zero", "A v B", "#1 Fan", "Kim · Lee", "x" * 50, "Bo 2-0"]
    draw = Draw(tuple(map(Player, names)), "adjacent")
    lines = f"Round 1: Re: Zero beat A v B\n#1 Fan beat Kim · Lee\n{'x' * 39}… beat Bo 2-0"
    results = submit("", "", draw, results=lines).results
    assert [it.player.name for it in results] == names[::2]


def test_only_the_first_match_in_a_returning_players_way_has_to_be_reopened():
    played = after(new("ABCDEFGH"), "-H D B C A B A")  # A had a walkover, and then beat D and B.
    with pytest.raises(Refusal, match="place_gone") as refused:
        after(played, "+H")
    assert (refused.value.values["b"], refused.value.also) == ("D", [])
    assert ready(after(played, f"!{refused.value.values['match']} +H")) == "AH"
