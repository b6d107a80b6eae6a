import json

import pytest

from bot import __version__


def test_meet_is_free_of_markdown(terminal):
    assert terminal("meet 16 8 9") == (
        0,
        "Round 4 of 4: #8 and #9 meet in the final.\n#8: 8 → 4 → 2 → 1\n#9: 9 → 5 → 3 → 2\n"
        "If these are seeds, it is round 1: use --pairing seeded.\n",
        "",
    )
    assert terminal("meet 5 -1 3") == (0, "-1: there is no #-1 among 5 players.\n", "")


def test_json(terminal):
    def ask(question):
        return json.loads(terminal(f"meet {question} --json")[1])

    assert ask("16 8 9") == {"round": 4, "rounds": 4, "paths": [[8, 4, 2, 1], [9, 5, 3, 2]]}
    assert ask("5 1 7") == {"round": -1, "rounds": 3, "paths": [], "reason": "no_such_player"}
    assert ask("23 6 12 --format double")["losers"] == {"first": 3, "rematch": None}
    assert ask("8, 4, 7") == ask("8,4,7") == ask("8 4 7")
    assert ask(f"{2**53 - 1} 1 {2**53 - 1}")["paths"][0] == [1] * 53


def test_the_list_of_matches(terminal):
    def matches(arguments):
        listed = json.loads(terminal(f"bracket {arguments} --json")[1])["matches"]
        assert [match.pop("id") for match in listed] == list(range(1, len(listed) + 1))
        return [(match["side"], match["round"], *match["slots"]) for match in listed]

    assert matches("3") == [
        ("winners", 1, {"seed": 1}, {"seed": 2}),
        ("winners", 2, {"winner": 1}, {"seed": 3}),
    ]
    assert matches("3 --format double") == [
        ("winners", 1, {"seed": 2}, {"seed": 3}),
        ("winners", 2, {"seed": 1}, {"winner": 1}),
        ("losers", 1, {"loser": 2}, {"loser": 1}),
        ("final", 1, {"winner": 2}, {"winner": 3}),
    ]
    assert len(matches("1024 --format double")) == 2046
    assert terminal("bracket 1025 --json") == (
        2,
        "",
        "A list of matches takes up to 1,024 players.\n",
    )
    assert terminal("bracket 4")[2].startswith("Add -o FILE")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("16 eight 9", "“eight” is not a whole number"),
        ("16 8.0 9", "“8.0” is not a whole number"),
        ("16 \x1b[2J 9", "“?[2J” is not"),
        (f"{2**53} 1 2", "9007199254740992 is past the limit"),
        (f"16 1 -{'9' * 5000}", "is past the limit"),
        ("1,000 20", "“000 20” is not a whole number"),
        ("16 8", "three numbers, n a b, but got 2"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_numbers(terminal, arguments, message):
    code, output, errors = terminal(f"meet {arguments}")
    assert (code, output) == (2, "")
    assert message in errors and len(errors) < 250


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_judge_input(spawn, encoding):
    process = spawn("meet")
    lines = "16 8 9\r\n\r\n \t1000\u00a020  31 \n5, 1, 7"
    assert process.communicate(lines.encode(encoding)) == (b"4\n4\n-1\n", b"")
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("bad", "message"),
    [(b"16 x 9", "“x” is not"), (b"16 \xff 9", "is not"), (b"1" * 20_000, "longer than")],
    ids=["letter", "byte", "long"],
)
def test_judge_input_names_the_bad_line(spawn, bad, message):
    process = spawn("meet", "--pairing", "seeded")
    output, errors = process.communicate(b"16 8 9\n\n" + bad)
    assert (process.returncode, output) == (2, b"1\n")
    assert errors.startswith(b"Line 3: ") and message in errors.decode()


def test_judge_input_streams_and_a_closed_pipe_is_quiet(spawn):
    with spawn("meet") as process:
        process.stdin.write(b"8 4 7\n")
        process.stdin.flush()
        assert process.stdout.readline() == b"3\n"
        process.stdout.close()
        process.stdin.write(b"8 4 7\n")
        process.stdin.close()
        assert (process.wait(), process.stderr.read()) == (0, b"")


def test_the_terminal_needs_no_discord_and_no_unicode_locale(spawn):
    process = spawn("meet", "16", "8", "9", python=["-X", "importtime"], PYTHONIOENCODING="ascii")
    output, imports = process.communicate()
    assert "8 → 4" in output.decode()
    assert b"bot.text.wording" in imports and b"discord" not in imports and b"PIL" not in imports
    assert b"calamine" not in imports and b"chardet" not in imports


def test_version_from_a_bare_checkout(spawn):
    output, _ = spawn("--version", python=["-S"]).communicate()
    assert output.decode() == f"bracketbot {__version__}\n"


def test_judge_input_as_json_and_a_line_at_the_limit(spawn):
    output, _ = spawn("meet", "--json").communicate(b"2 1 2".ljust(10_000) + b"\n")
    assert json.loads(output) == {"round": 1, "rounds": 1, "paths": [[1], [2]]}


def test_a_failing_output_is_explained(terminal, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("bot.cli.commands.meet_reply", full_disk)
    assert terminal("meet 2 1 2") == (1, "", "[Errno 28] No space left on device\n")


@pytest.mark.parametrize("command", ["", "meet", "path", "bracket", "draw"])
def test_the_example_in_each_help_works(terminal, capsys, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "entries.csv").write_text("Ida\nMax")
    with pytest.raises(SystemExit):
        terminal(command, "--help")
    help_ = capsys.readouterr().out
    example = help_.partition("example: bracketbot ")[2]
    code, answer, errors = terminal(example)
    assert example.startswith(command) and (code, errors) == (0, "") and answer
    assert "A B ..." not in help_


@pytest.mark.parametrize(
    ("option", "choices"), [("--pairing", "adjacent or seeded"), ("--format", "single or double")]
)
def test_a_wrong_choice_is_answered_with_the_right_ones(terminal, capsys, option, choices):
    with pytest.raises(SystemExit, match="2"):
        terminal("meet 4 1 2", option, "foo")
    assert capsys.readouterr().err.endswith(f"{option}: choose {choices}, not 'foo'\n")
