import json
import os
import re
import sys
from datetime import datetime

import pytest

from tests.bot.picture.pictures import marks
from tests.bot.samples import ROSTER, workbook


def test_listing_and_questions(draw, as_json, terminal, tmp_path):
    code, output, _ = draw(ROSTER, "--title Cup -o draw.png")
    assert code == 0 and output.startswith("Cup\n5 players") and "with --shuffle would" in output
    assert output.endswith(
        "Columns used: name as name, team as team.\nNot used: email.\n"
        "\n1. Ida (Owls)\n2. Max (Bats)\n3. Zed (bats)\n4. Una (Owls)\n5. 가람\n"
        "\nReady to play\nMatch 1: #4 Una v #5 가람\nMatch 3: #2 Max v #3 Zed\n"
    )
    assert marks((tmp_path / "draw.png").read_bytes()) == [False] * 3
    drawn = as_json(ROSTER)
    assert (drawn["pairing"], drawn["lot"], drawn["ready"]) == ("seeded", None, [[4, 5], [2, 3]])
    assert drawn["players"][4] == {"number": 5, "name": "가람", "team": None}
    assert draw(ROSTER, "--meet ida una -o draw.png")[1].startswith("Round 2 of 3: Ida and Una")
    assert marks((tmp_path / "draw.png").read_bytes()) == [True] * 3
    assert "(semi-final): Zed\n" in draw(ROSTER, "--path max -o draw.png")[1]
    assert marks((tmp_path / "draw.png").read_bytes()) == [True, False, False]
    assert as_json(ROSTER, "--meet ida una") == {"round": 2, "rounds": 3, "paths": [[1, 1], [3, 2]]}
    assert as_json(ROSTER, "--meet ida 1")["reason"] == "same_player"
    assert terminal("draw missing")[2].startswith("Cannot read")


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ("--path nobody", "Nobody in this draw"),
        ("--shuffle --pairing adjacent", "always seeded"),
        ("--lot x", "not a whole number"),
        ("--team club", "one of these numbers: 1 name, 2 email, 3 team."),
        ("--save in", "is the entry sheet"),
        ("--won una --won 가람 --save saved.json", "가람 is already out"),
        ("--won una -o draw.svg --save saved.json", "not as .svg"),
    ],
)
def test_a_refusal_writes_nothing(draw, tmp_path, arguments, text):
    code, output, errors = draw(ROSTER, arguments)
    assert (code, output) == (2, "") and text in errors
    assert [file.read_bytes().decode() for file in tmp_path.iterdir()] == [ROSTER]


@pytest.mark.parametrize(
    ("source", "advice", "expected"),
    [
        ("Ida,Owls\nMax,Bats", r"--name 1", "Ida Max"),
        ("name,seed\nIda,1\nMax,1", r"--seed none", "Ida Max"),
        ("name,seed\nIda,1\nMax,1", r"--seed none", "Ida Max"),
        ("Ida\nPlayer\nMax", r"--no-header", "Ida Player Max"),
        ("Cup\n\nIda\nMax\nZed", r"--no-header", "Cup Ida Max Zed"),
        ("Name,Elo\nIda,1\nMax,2", r"--rating \d", "Max Ida"),
        ("Name,Rank\nIda,2\nMax,1", r"--seed \d", "Max Ida"),
    ],
)
def test_advice_works_when_followed_literally(draw, players, source, advice, expected):
    flags = re.search(advice, "".join(draw(source)[1:]))[0]
    assert " ".join(name for name, _ in players(source, flags)) == expected


def test_the_header_that_a_refusal_spells_out_works(draw, players):
    header = re.search(r"such as (\S+)\.", draw("Ida,Owls\nMax,Bats")[2])[1]
    assert players(f"{header}\nIda,Owls\nMax,Bats") == [("Ida", "Owls"), ("Max", "Bats")]


def test_every_column_flag(players):
    sheet = "A;B;C;D;E\nBerg;Ida;Bo;Owls;1\nRoth;Max;;Bats;2"
    flags = "--header --name 2 --name a --partner C --team 4 --rating E"
    assert players(sheet, flags) == [("Max Roth", "Bats"), ("Ida Berg / Bo", "Owls")]


def test_an_event_from_start_to_finish(draw, as_json, tmp_path):
    assert "not saved" in draw(ROSTER, "--won una")[1] and len(list(tmp_path.iterdir())) == 1
    draw(ROSTER, "--won 가람 --undo --withdraw zed --add Bo --won bo --won una --save saved.json")
    saved = as_json("saved.json")
    assert (saved["ready"], saved["champion"], saved["players"][2]["name"]) == (
        [[1, 4]],
        None,
        "Bo",
    )
    out = {"round": -1, "rounds": 3, "paths": [], "reason": "out"}
    assert as_json("saved.json", "--meet ida max") == out
    assert as_json("saved.json", "--withdraw bo --meet ida bo") == out
    assert as_json("saved.json", "--path max") == {"rounds": [], "reason": "out"}
    assert draw("saved.json", "--won ida --won bo --save saved.json")[1].splitlines() == [
        *("Ida beat Una (match 2)", "Bo beat Ida (match 4)", "Saved to saved.json", ""),
        *("🏆 Bo is the champion.", "2nd Ida", "3rd Max, Una", "5th 가람"),
    ]
    output = draw("saved.json")[1]
    assert (
        "\n1st Bo\n2nd Ida (Owls)\n3rd Max (Bats)\n3rd Una (Owls)\n5th 가람\n" in output
        and output.endswith("Bo is the champion.\n")
    )
    assert as_json("saved.json")["champion"] == 3
    for options in ("--shuffle", "--format double", "--pairing adjacent"):
        assert "carries on as it is" in draw("saved.json", options)[2]
    assert "no columns" in draw("saved.json", "--name 1")[2]


def test_two_players_on_the_losers_side(as_json):
    answer = as_json("A\nB\nC\nD", "--format double --won A --won B --meet C D")
    assert (answer["side"], answer["round"], answer["rounds"]) == ("losers", 1, 2)
    answer = as_json("A\nB\nC\nD", "--format double --won A --won B --meet A D")
    assert (answer["side"], answer["losers"]) == ("final", {"first": None, "rematch": 2})


def test_a_save_that_fails_leaves_the_old_file(draw, tmp_path, monkeypatch):
    draw(ROSTER, "--save saved.json")
    before = (tmp_path / "saved.json").read_bytes()

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    assert "No space left" in draw("saved.json", "--won una --save saved.json")[2]
    assert (tmp_path / "saved.json").read_bytes() == before
    assert sorted(file.name for file in tmp_path.iterdir()) == ["in", "saved.json"]


def test_a_workbook(draw, players):
    cells = {"B2": "Cup", "B4": "Timestamp", "C4": "Name", "D4": "Team", "E4": "Seed"}
    cells |= {"B5": datetime(2026, 3, 1, 9), "C5": 2048, "D5": 'Owls,\n"B"', "E5": "=1+1"}
    cells |= {"C6": "Berg; Ida", "E6": 1}
    data = workbook(cells, lambda xml: re.sub(rb"<v ?/>|<v></v>", b"<v>2.0</v>", xml))
    assert players(data) == [("Berg; Ida", None), ("2048", 'Owls, "B"')]
    assert players(data, "--name 3 --team none --seed none")[0] == ("2048", None)
    assert (
        "players: “Cup”, line 6."
        in draw(workbook(cells | {"C6": None, "D6": "Bats", "C7": "Zed"}))[1]
    )
    assert players(workbook({"A1": "Berg, Ida", "A2": 0})) == [("Berg, Ida", None), ("0", None)]


@pytest.mark.parametrize(
    ("make", "text"),
    [
        (lambda: workbook({}), "at least 2 players, not 0"),
        (lambda: workbook({}).replace(b"xl/", b"wd/"), "some other file that I cannot read"),
        (lambda: workbook({"A1": "Ida"})[:-30], "cannot read this workbook"),
        (lambda: workbook({"A1": "Ida"}, lambda xml: xml[:-40]), "cannot read this workbook"),
        (lambda: workbook({"A1": "Ida", "XFD1048576": "x"}), "far outside its table"),
        (lambda: workbook({"A1": "Ida"}, lambda xml: xml + b" " * 40 * 2**20), "over 40 MiB"),
    ],
)
def test_workbooks_that_are_refused(draw, make, text):
    code, _, errors = draw(make())
    assert code == 2 and text in errors


DELAYED_READER = """
import time
from bot.files import workbook_reader as reader
prepared = reader.prepared
def delayed(data):
    {}
    return prepared(data)
reader.prepared = delayed
reader.main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has both limits")
@pytest.mark.parametrize(
    ("delay", "clock_seconds", "text"),
    [
        ("time.sleep(1.05)", 20, "2. Max"),
        ("while True: pass", 20, "cannot read this workbook"),
        ("bytearray(100 * 2**20)", 20, "cannot read this workbook"),
        ("time.sleep(20)", 0.05, "probably because my computer is busy"),
    ],
)
def test_a_workbook_is_judged_by_its_work_and_not_by_its_wait(
    draw, tmp_path, monkeypatch, delay, clock_seconds, text
):
    (reader := tmp_path / "reader.py").write_text(DELAYED_READER.format(delay))
    monkeypatch.setattr("bot.files.workbook.READER", reader)
    monkeypatch.setattr("bot.files.workbook.WORK_SECONDS", 1)
    monkeypatch.setattr("bot.files.workbook.CLOCK_SECONDS", clock_seconds)
    assert text in "".join(draw(workbook({"A1": "Ida", "A2": "Max"}))[1:])


@pytest.mark.parametrize(
    ("source", "arguments", "advice"),
    [
        ("Ida,1\nMax,2", "", "add --header"),
        ("Ida,1\nMax,2", "--no-header", None),
        ("Ida\nMax", "", None),
        ("name,age\nIda,1\nMax,2", "", None),
        ("Kuka,Pisteet\nIda,3\nMax,5", "", "add --no-header"),
        ("Kuka,Pisteet\nIda,3\nMax,5", "--name kuka", None),
    ],
)
def test_a_first_row_in_doubt_is_noted_beside_the_answer(draw, source, arguments, advice):
    _, output, notes = draw(source, f"{arguments} --json")
    assert json.loads(output)["players"]
    assert re.findall(r"add --(?:no-)?header", notes) == [*filter(None, [advice])]


def test_a_column_is_suggested_only_for_a_role_that_is_free(draw):
    assert "--team" not in draw("name,team,country\nIda,A,FIN\nMax,B,IRL")[1]


def test_saving_keeps_a_files_permissions_and_says_nothing_more(draw, tmp_path):
    (tmp_path / "saved.json").touch(0o600)
    assert "not saved" not in draw(ROSTER, "--won una --save saved.json")[1]
    assert (tmp_path / "saved.json").stat().st_mode & 0o777 == 0o600


def test_a_save_is_on_the_disk_before_it_replaces_the_old_file(draw, tmp_path, monkeypatch):
    sizes = []
    monkeypatch.setattr("os.fsync", lambda file: sizes.append(os.fstat(file).st_size))
    draw(ROSTER, "--save saved.json")
    assert sizes == [(tmp_path / "saved.json").stat().st_size]


def test_a_namesakes_team_is_listed_once(draw):
    assert "1. Ida (Owls)\n2. Ida (Bats)\n" in draw("name,team\nIda,Owls\nIda,Bats")[1]


@pytest.mark.parametrize(("size", "file"), [(129, "a.png"), (257, "a.pdf")])
def test_a_draw_too_large_for_its_picture_says_what_would_work(draw, tmp_path, size, file):
    roster = "\n".join(f"p{it}" for it in range(size))
    assert "No picture was written" in draw(roster, f"-o {file}")[2]
    assert not (tmp_path / file).exists()
    assert draw(roster, "-o a.png --path p0")[2] == "" and (tmp_path / "a.png").exists()


def test_a_picture_of_the_wrong_type_is_refused_before_the_file_is_read(terminal):
    assert "not as .svg" in terminal("draw missing -o a.svg")[2]


def test_a_workbook_keeps_fractions_and_stops_past_the_limit_on_text(draw, players):
    assert players(workbook({"A1": 1.5, "A2": 2.0})) == [("1.5", None), ("2", None)]
    long = {f"A{row}": "x" * 30_000 for row in range(1, 200)}
    assert "over 5 MiB" in draw(workbook(long))[2]


def test_a_doubt_is_a_note_and_not_an_error(draw):
    code, output, errors = draw("name,seed\nIda,1\nMax,1")
    assert (code, output.count("keep their list order"), errors) == (0, 1, "")
