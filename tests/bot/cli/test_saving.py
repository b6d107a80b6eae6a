"""The terminal loses nothing, and next week's draw starts from this week's."""

import json
import os
import re
import shlex
import sys
from pathlib import Path
from threading import Thread

import pytest
from PIL import Image

from bot.cli import outputs
from bot.cli.entry import main


@pytest.fixture
def cup(terminal, tmp_path, monkeypatch):
    """Leaves list.txt, and cup.bracket with one result in it."""
    monkeypatch.chdir(tmp_path)
    Path("list.txt").write_text("name,team\nIda,Owls\nMax,Bats\nZed,\nUna,\nBo,\n")
    terminal("draw list.txt --format double --won Bo --save cup.bracket")


def folder():
    return {file.name: file.read_bytes() for file in Path().iterdir() if file.is_file()}


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ("link -o ./link --save new.bracket", "the picture would replace it"),
        ("list.txt -o link", "the picture would replace it"),
        ("list.txt --save link -o a.png", "is the entry sheet"),
        ("list.txt -o new --save ./new", "both name"),
        ("list.txt -o link.png --save link.png", "both name"),
    ],
)
def test_an_output_is_never_an_input_or_another_output(terminal, cup, arguments, text):
    Path("link").symlink_to("list.txt")
    before = folder()
    code, _, errors = terminal(f"draw {arguments}")
    assert code == 2 and text in errors and folder() == before


@pytest.mark.skipif(sys.platform == "win32", reason="no named pipes")
def test_a_pipe_may_take_both_outputs(terminal, cup):
    # Not /dev/null: run as root, a fault here would replace the machine's own device.
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        assert terminal("draw list.txt -o pipe --save pipe")[0] == 0
        received = reader.read()
    assert b"\x89PNG" in received and b'{"version"' in received and Path("pipe").is_fifo()


@pytest.mark.parametrize(
    "command",
    [
        "draw list.txt --format double --save cup.bracket",
        "draw list.txt --won Bo --save cup.bracket",
        "draw list.txt --format double --won Una --save cup.bracket",
        "draw cup.bracket --redraw --save cup.bracket",
    ],
)
def test_a_played_event_is_kept_under_a_free_name_when_it_is_replaced(terminal, cup, command):
    Path("cup.1.bracket").write_text("taken")
    before = folder()
    code, *said = terminal(command)
    assert code == 0 and "so I kept it as cup.2.bracket" in "".join(said)
    assert folder()["cup.2.bracket"] == before["cup.bracket"] != folder()["cup.bracket"]
    assert folder()["cup.1.bracket"] == b"taken"


def test_no_copy_is_kept_when_nothing_would_be_lost(terminal, cup):
    terminal("draw cup.bracket --undo --won Una --save cup.bracket")
    Path("fresh.bracket").touch()
    for _ in range(2):
        terminal("draw list.txt --lot 1 --save fresh.bracket -o a.png")
        terminal("bracket 4 -o a.pdf")
    assert folder().keys() == {"list.txt", "cup.bracket", "fresh.bracket", "a.png", "a.pdf"}


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("", "draw cup.bracket --save list.txt"),
        ("draw cup.bracket --save out.png", "draw cup.bracket -o out.png"),
        ("draw cup.bracket --save out.pdf", "bracket 4 -o out.pdf"),
        ("draw list.txt --lot 1 --save out.txt", "draw list.txt --lot 2 --save out.txt"),
        ("bracket 4 -o out.png", "draw list.txt --save out.png"),
    ],
)
def test_whatever_else_an_output_replaces_is_kept(terminal, cup, first, then):
    if first:
        terminal(first)
    before, name = folder(), then.split()[-1]
    assert terminal(then)[0] == 0
    assert folder()[name.replace(".", ".1.")] == before[name] != folder()[name]


@pytest.mark.parametrize("name", ["rules.pdf", "logo.png"])
def test_somebodys_own_picture_is_kept(terminal, cup, name):
    Image.new("RGB", (9, 9)).save(name, title="bracketbot")
    theirs = folder()[name]
    for _ in range(2):
        terminal(f"draw cup.bracket -o {name}")
    assert [it for it, data in folder().items() if data == theirs] == [name.replace(".", ".1.")]
    assert len(folder()) == 4


def test_our_pdf_is_kept_once_somebody_has_written_on_it(terminal, cup):
    terminal("bracket 4 -o wall.pdf")
    with open("wall.pdf", "ab") as file:
        file.write(b"9 0 obj <</Subtype /Text /Contents (Table 4)>> endobj\n%%EOF\n")
    terminal("bracket 4 -o wall.pdf")
    assert b"Table 4" in folder()["wall.1.pdf"]


def test_a_safety_copy_that_fails_leaves_no_half_file(terminal, cup, monkeypatch):
    def half_copy(_, target):
        Path(target).write_bytes(b"half")
        raise OSError(28, "No space left on device")

    before = folder()
    monkeypatch.setattr("shutil.copy2", half_copy)
    assert "No space left" in terminal("draw list.txt --save cup.bracket")[2]
    assert folder() == before


def test_two_runs_that_save_at_once_take_turns(terminal, cup, monkeypatch):
    flags = ["draw", "cup.bracket", "--save", "cup.bracket", "--withdraw"]
    other, write = Thread(target=main, args=([*flags, "Max"],)), outputs._write_whole

    def write_once_the_other_has_had_its_chance(file, data):
        monkeypatch.setattr(outputs, "_write_whole", write)
        other.start()
        other.join(0.3)
        write(file, data)

    monkeypatch.setattr(outputs, "_write_whole", write_once_the_other_has_had_its_chance)
    assert main([*flags, "Zed"]) == 0
    other.join()
    assert folder().keys() == {"list.txt", "cup.bracket"}
    for name in ("Max", "Zed"):
        assert "having withdrawn" in terminal(f"draw cup.bracket --path {name}")[1]


def test_a_lock_that_a_killed_run_left_is_named(terminal, cup, monkeypatch):
    monkeypatch.setattr(outputs, "LOCK_WAIT", 0.1)
    Path("cup.bracket.lock").touch()
    before, command = folder(), "draw cup.bracket --withdraw Max --save cup.bracket"
    code, _, refusal = terminal(command)
    assert code == 2 and folder() == before
    Path(refusal.split("delete ")[1].strip()).unlink()
    assert terminal(command)[0] == 0


def changed(terminal, flags):
    return terminal("draw cup.bracket --save cup.bracket", *shlex.split(flags))


@pytest.mark.parametrize(
    "slip", ["Max beat Zed", "zed 0-2 max", "Max 승, Zed 패", "Winners' semi-final: Max > Zed"]
)
def test_a_slip_that_is_entered_twice_counts_once(terminal, cup, slip):
    changed(terminal, f'--won "Ida beat Bo" --won "{slip}"')
    before = folder()
    code, out, _ = changed(terminal, f'--won "{slip}"')
    assert code == 0 and re.search("Already recorded: .*Max beat Zed", out) and folder() == before
    assert "Max beat Ida" in changed(terminal, "--won Max")[1]


def test_a_slip_that_contradicts_a_result_says_how_to_correct_it(terminal, cup):
    code, _, refusal = changed(terminal, '--won "Una beat Bo"')
    cure = re.search(r"--reopen \d+", refusal)[0]
    assert code == 2 and "Bo beat Una" in refusal
    assert "Una beat Bo" in changed(terminal, f'{cure} --won "Una beat Bo"')[1]


def test_the_grand_finals_slip_does_not_decide_the_reset_unless_that_was_reopened(terminal, cup):
    Path("two.txt").write_text("Ida\nMax")
    terminal("draw two.txt --format double --won Ida --won Max --save cup.bracket")
    assert "Already recorded" in changed(terminal, '--won "Max beat Ida"')[1]
    assert "Already" not in changed(terminal, '--won "Grand final reset: Max beat Ida"')[1]
    changed(terminal, '--reopen "Ida v Max" --won "Max beat Ida"')
    assert json.loads(changed(terminal, "--json")[1])["champion"] == 2


@pytest.mark.parametrize(
    ("typed", "champion"),
    [("Spy > Spy II", 1), ("spy > spy", 1), ("2", 2), ("max", 2), ("II beat TSM | Max", 1)],
)
def test_a_bare_name_is_told_from_a_result(terminal, cup, typed, champion):
    Path("two.txt").write_text("Spy > Spy II\nTSM | Max")
    assert json.loads(terminal("draw two.txt --json --won", typed)[1])["champion"] == champion


@pytest.mark.parametrize("name", ["wall.pfd", "wall.txt", "wall.JPG"])
def test_a_picture_takes_no_other_extension(terminal, cup, name):
    code, _, refusal = terminal(f"draw cup.bracket -o {name}")
    assert code == 2 and "as .png or .pdf" in refusal and name not in folder()


def test_a_picture_that_cannot_be_written_leaves_the_old_one(terminal, cup, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    terminal("bracket 4 -o a.png")
    before = folder()
    monkeypatch.setattr("os.fsync", full_disk)
    assert "No space left" in terminal("bracket 8 -o a.png")[2] and folder() == before


def test_a_record_that_cannot_be_read_is_kept(terminal, cup):
    Path("cup.bracket").write_text('{"version": 99}')
    terminal("draw list.txt --save cup.bracket")
    assert Path("cup.1.bracket").read_text() == '{"version": 99}'


def test_a_change_prints_what_happened_where_it_went_and_what_is_ready(terminal, cup):
    assert terminal("draw cup.bracket --won Bo --save cup.bracket")[1].splitlines() == [
        *("Bo beat Ida (match 2)", "Saved to cup.bracket", ""),
        *("Ready to play", "Match 3: #2 Max v #3 Zed"),
    ]


@pytest.mark.parametrize(("file", "saved"), [("my cup.json",) * 2, ("list.txt", "list.bracket")])
def test_the_hint_to_save_names_the_users_own_file_and_works(terminal, cup, file, saved):
    Path("cup.bracket").rename("my cup.json")
    hint = shlex.split(re.search("--save .*", terminal("draw --won Max", file)[1])[0])
    assert hint == ["--save", saved] and terminal("draw --won Max", file, *hint)[0] == 0


def test_a_format_that_is_ignored_is_said_to_be(terminal, cup):
    code, output, _ = terminal("draw cup.bracket --format single")
    assert code == 0 and "--format single was ignored" in output
    for arguments in ("", "--format double", "--format single --redraw"):
        assert "ignored" not in terminal(f"draw cup.bracket {arguments}")[1]


def redrawn(terminal, arguments=""):
    drawn = json.loads(terminal(f"draw cup.bracket --redraw --json {arguments}")[1])
    return drawn | {"names": " ".join(player["name"] for player in drawn["players"])}


def test_an_unfinished_event_is_redrawn_in_its_order_without_the_withdrawn(terminal, cup):
    terminal("draw cup.bracket --add Cy --add Di --withdraw Zed --title Old --save cup.bracket")
    drawn = redrawn(terminal)
    assert (drawn["names"], drawn["format"], drawn["title"]) == (
        "Ida Max Una Bo Cy Di",
        "double",
        "Old",
    )
    assert (drawn["players"][0]["team"], drawn["standings"]) == ("Owls", [])
    drawn = redrawn(terminal, "--format single --third-place --lot 5 --protect 2 --title New")
    assert (drawn["format"], drawn["third_place"], drawn["lot"]) == ("single", True, 5)


def test_a_finished_event_is_redrawn_in_order_of_place(terminal, cup):
    terminal("draw list.txt --won Bo --won Bo --won Zed --won Zed --save cup.bracket")
    assert redrawn(terminal)["names"] == "Zed Bo Ida Max Una"


def test_a_redraw_needs_two_players_who_stayed(terminal, cup):
    leaving = "--withdraw Ida --withdraw Max --withdraw Zed --withdraw Una"
    terminal(f"draw cup.bracket {leaving} --save cup.bracket")
    assert "at least 2 players, not 1" in terminal("draw cup.bracket --redraw")[2]


def test_a_mistaken_withdrawal_is_mended(terminal, cup):
    output = terminal("draw list.txt --won Una --withdraw Una --add Una")[1]
    assert "Una came back as #4" in output and "Match 2: #1 Ida v #4 Una" in output


def test_a_name_that_ends_as_a_folders_is_refused(terminal, cup):
    assert "Cannot write out/" in terminal("draw list.txt --save out/")[2] and "out" not in folder()
