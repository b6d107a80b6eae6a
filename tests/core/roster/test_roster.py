import csv
import io
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import Player, Refusal, read_roster
from tests.core.roster.sheets import names, refusal, rosterish

TWO = ["Ida", "Max"]
TEAMS = [Player("Ida", "Owls"), Player("Max")]


@pytest.mark.parametrize(
    "text",
    [
        "Ida\n\n  Max \n",
        "Ida\rMax",
        "Ida\r\r\nMax\u200b\x00\r\n",
        "1. Ida\n2) Max\n3.\n",
        "1.Ida\n2.Max",
        "1 Ida\n2 Max",
        "1.\tIda\n2.\tMax",
        "- Ida\n• Max",
        "-Ida\n-Max",
        "Ida, Max,",
        "Ida; Max",
        "1. Ida, 2. Max",
        "Ida,\nMax,",
        "Ida, ida@example.org\nMax",
        "ida@example.org\tIda\nMax\t+82 10-5555-0100",
        "1. Ida <ida@example.org>\n2. Max - (555) 555-0100",
        "Players:\nIda, Max",
        "Friday's sign-ups:\n- Ida\n- Max",
        "Spring Open\n\nName\nIda\nMax",
        "참가자 명단\n\n이름\nIda\nMax",
        "Players,,\nName,Age,Town\nIda,30,Ulm\nMax,31,Ulm",
        "Spring Open, 2026\n\nname,team\nIda,\nMax,",
        "```\nIda\nMax\n```",
        ",name\n0,Ida\n1,Max\n2,",
        "Real name,Nickname\nSomeone Else,Ida\nMax,",
        "이름,닉네임을 입력해 주세요\n가람,Ida\n나래,Max",
        "Username,What is your name?\nida@example.org,Ida\nmax@example.org,Max",
        "Player ID,Player Email,PLAYER_NAME\n7,ida@example.org,Ida\n8,,Max",
        "name,seed\nMax,10\nIda,9.0",
        "선수;시드\nMax;\nIda;#4",
        "Spring Open\nName,Age\nIda,30\nName,Age\nMax,31",
        "Name,Player\nIda,1\nMax,2",
        "Who,Email\nIda,ida@example.org\nMax,",
        "Ida,1385\nMax,1510",
        "1,Ida\n2,Max",
        "Ida,unrated\nMax,1510",
        "1- Ida\n2- Max",
        "1-Ida\n2-Max",
        "3 - Ida\n7 - Max",
        "Ida\n-----\nMax\n\u2800\u3164\n\u200d",
        "Ida 5555550100\nMax (821055550100)",
        "Ida,5555550100\nMax",
        "Teams\nIda\nMax",
        "School,Seed\nMax,2\nIda,1",
        "팀명,선수1,선수2\nIda,가람,나래\nMax,다온,라온",
        "Team,Motto\nIda,Onwards\nMax,Upwards",
        "Name,Rating,Rank,Country,School,Teams\nIda,1,2,FIN,A,B\nMax,2,1,FIN,A,B",
    ],
)
def test_names(text):
    assert read_roster(text) == read_roster(text.encode()) == tuple(map(Player, TWO))


@pytest.mark.parametrize(
    "text",
    [
        "name,team\nIda,Owls\nMax",
        'Name, Team Name\n"Ida", "Owls" \nMax, none',
        "Club (optional)\tPlayer\nOwls\tIda\n\t\n-\tMax",
        "sep=|\nname|team\nIda|Owls\nMax|",
        "Open, 2026;;\n;;\nNo;이름/Name;소속 클럽\n1;Ida;Owls\n2;Max;무소속",
        "| Name | Team |\n|:--|:-:|\n| Ida | Owls |\n| Max | |",
        "name,team\n----,----\nIda,Owls\nMax,None.",
        "1. 이름,2) 동아리 (선택)\nIda,Owls\nMax,",
        "Q1. What is your name?,Country / Club\nIda,Owls\nMax,",
        "Spieler;Mannschaft\nIda;Owls\nMax;",
        "Joueur,Équipe\nIda,Owls\nMax,",
        "Jugador,Equipo\nIda,Owls\nMax,",
        "Nome,Clube\nIda,Owls\nMax,",
        "氏名,所属\nIda,Owls\nMax,",
        'Name:,Spring Open\nname,note,team\nIda,"two\nlines, ""quoted""",Owls\nMax,,',
    ],
)
def test_teams(text):
    assert list(read_roster(text)) == TEAMS


@pytest.mark.parametrize(
    "expected",
    [
        ["1. FC Ulm", "Ida", "Max"],
        ["1 Up", "2 Chainz", "50 Pence"],
        ["3.14", "-_-", "*star*"],
        ["Player 1", "Player (2)", "Nick", "Seed"],
        ['"Ace" Kim', "O'Neil", "1234567890"],
        ["Elo", "Captain", "Nome", "Club", "Byelorussian"],
        ["1-A", "1-B", "2-A"],
        [":smile:", "ASH | Quill", "Kramer vs Kramer"],
        ["@ida @max", "@zed @una"],
        ["Ann A", "Anna", "👨\u200d🔬"],
    ],
)
def test_names_that_only_look_like_something_else(expected):
    assert names("\n".join(expected)) == expected


def test_a_million_empty_rows_at_the_end():
    assert names("name,team\nIda,\nMax,\n" + ",\r\n" * 1_000_000) == TWO


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Last name,First name\nBerg,Ida\n,Max", ["Ida Berg", "Max"]),
        ("Name;Vorname\nBerg;Ida\nRoth;Max", ["Ida Berg", "Max Roth"]),
        ("Name;Vorname\nIda Berg;Ida\nMax Roth;Max", ["Ida Berg", "Max Roth"]),
        ("Prénom,Nom\nIda,Berg\nMax,Roth", ["Ida Berg", "Max Roth"]),
        ("Apellidos,Nombre\nBerg,Ida\nRoth,Max", ["Ida Berg", "Max Roth"]),
        ("Nome,Sobrenome\nIda,Berg\nMax,Roth", ["Ida Berg", "Max Roth"]),
        ("名,姓\n花,森\n空,林", ["森 花", "林 空"]),
        ("이름,파트너\n가람,나래\n다온,", ["가람 / 나래", "다온"]),
        ("선수1,선수2,팀\n가람,나래,A\n다온,라온,A", ["가람 / 나래", "다온 / 라온"]),
        ("name,club\nIda,Owls\nida,Foxes", ["Ida (Owls)", "ida (Foxes)"]),
        ("TBD\nTBD 1\nQualifier\ntbd", ["TBD 2", "TBD 1", "Qualifier", "tbd 3"]),
        ("@ida @max  @zed", ["@ida", "@max", "@zed"]),
        ("In: <@1> <@!2><@3>\n<@4> / <@5>", ["<@1>", "<@!2>", "<@3>", "<@4> / <@5>"]),
        ("1. 1234567890\n2. <@123456789012>", ["1234567890", "<@123456789012>"]),
        ("name\nre:\nMax", ["re:", "Max"]),
        ("name;team\nBerg, Ida\nMax;Owls", ["Berg, Ida", "Max"]),
        ("| name |\n|---|\n| ASH \\| Quill |\n| Max |", ["ASH | Quill", "Max"]),
        ("Pelaaja,Pisteet\nIda,3\nMax,5", ["Ida", "Max"]),
    ],
)
def test_names_that_are_put_together_or_told_apart(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(
    ("expected", "encodings"),
    [
        (["가람", "뷁", "A팀"], "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp949"),
        (["Åke", "O’Hara", "Šimon"], "utf-8 utf-16-le cp1252"),  # these bytes are also valid CP949
        (["Größe", "CONCEIÇÃO", "Süß"], "cp1252"),
        (["José", "Zoë"], "cp1252"),
        ([*(f"Player {it}x" for it in range(16)), "김지민"], "utf-8 utf-16-le"),
        (["BMW", "MZ", "김지민"], "cp949 utf-8"),
        (["MZ세대", "임한수"], "cp949 utf-8"),
        (["dex", "Яна Юрьева", "Яков"], "utf-8 utf-16-le"),
    ],
)
def test_encodings(expected, encodings):
    text = "\r\n".join(expected)
    for encoding in encodings.split():
        assert names(text.encode(encoding)) == expected, encoding
    assert names(unicodedata.normalize("NFD", text)) == expected


@pytest.mark.parametrize(
    ("source", "code", "line"),
    [
        ("", "too_few_players", None),
        ("Seed,Team", "too_few_players", None),
        ("name,team\nIda,Owls", "too_few_players", None),
        ("Ida\nMax,Owls\nZed", "no_header", None),
        ("Who,Where,Email\nIda,Ulm,ida@example.org", "no_name_column", None),
        ("Berg;Ida;1990-04-01\nRoth;Max;1991-05-02", "no_name_column", None),
        ("name,team\nIda;1990-04-01;Owls\nMax;1991-05-02;Bats", "mixed_separators", 2),
        ("name,team\nIda,Owls\nMax,Bats\nZed;1990-04-01;Owls", "mixed_separators", 4),
        ("name;team\nIda,Owls\nMax,Bats", "mixed_separators", 2),
        ("name,team\nIda;Owls;4,5\nMax;Bats;3,5", "mixed_separators", 2),
        ("name\tteam\nIda,Owls\nMax,Bats", "mixed_separators", 2),
        ("name,team\nIda,Owls\nIda,owls.", "duplicate_name", None),
        ("name,team\nIda,Owls\nIda,", "duplicate_name", None),
        ("name,team\nIda,Owls\nIda,Bats\nIda (Owls),", "duplicate_name", None),
        ("name,team\nIda,A) (B\nIda,C\nIda (A),B\nIda (A),D", "duplicate_name", None),
        ("Ida, Max, ida", "named_twice", None),
        ("Ida\nBYE\nBYE", "too_few_players", None),
        ("x," * 30_001 + "x", "row_too_long", 1),
        ('x,"\n",' * 20_000 + "x", "row_too_long", 1),
        (("x," * 501 + "\n") * 2, "too_many_columns", None),
        ("Ida\nx" + "\u0301\u0316" * 495, "name_too_long", 2),
        ("Ida\nMax\nPlayer\nZed\nUna", "header_or_player", 3),
        ("Ida,Owls\nPlayer,Bats\nZed,Owls\nUna,Bats", "two_headers", None),
        ("Ida,Owls\nMax,Bats\nname,team\nUna,Owls\nZed,Bats", "two_headers", None),
        ("Ida,Owls\nname,team\nUna,Owls", "two_headers", None),
        ("Team,Role\n\nOwls,Player\nBats,Coach\nElks,Parent", "two_headers", None),
        ("Ida,No,No\nMax,No,No\nUna,Team,Player\nZed,No,No", "header_or_player", 3),
        ("Ida" + "\n" * 100_000 + "Max", "too_many_lines", None),
        ("name,team\nBerg, Ida,Owls\nMax,", "too_many_cells", 2),
        ('name,team\nIda,\n"Max,Owls\nZed,', "stray_quote", 3),
        ("name,fee\nIda,5\nMax,5\nTotal,10", "totals_row", 4),
        ("Spring Open\n1. Ida\n2. Max", "unmarked_line", 1),
        ("Ida\n" + "x" * 101, "name_too_long", 2),
        ("Ida\n" + "x" * 200_000, "cell_too_long", 2),
        (b"PK\x03\x04workbook", "not_text", None),
        (b"\x89PNG\r\n\x1a\n", "not_text", None),
        (b"%PDF-1.4 with only plain text after it", "not_text", None),
        (bytes(100), "not_text", None),
        (b"Ida \x81\nMax \x98\xff", "unknown_encoding", None),
        (b"{\\rtf1\\ansi Ida\\\nMax}", "not_text", None),
        (b"x" * (5 * 2**20 + 1), "file_too_big", None),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_refusals(source, code, line):
    found = refusal(source)
    assert (found.code, found.line) == (code, line)
    assert "1990" not in str(found.values) and "@" not in str(found.values)


def test_duplicates_name_both_lines():
    assert refusal("Ida\n\nMax\n IDA").values == {"name": "IDA", "first": 1, "second": 4}


@pytest.mark.parametrize(("header", "separator"), [("", "\n"), ("", ","), ("name,team\n", "\n")])
@pytest.mark.sweep
def test_the_limit_on_players(header, separator):
    text = header + separator.join(f"p{number}" for number in range(10_000))
    assert len(read_roster(text)) == 10_000
    assert refusal(text + separator + "late").code == "too_many_players"


@given(
    st.lists(st.text('ab가é",;', min_size=1, max_size=8), min_size=2, max_size=6, unique=True),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_whatever_a_csv_writer_saves_is_read_back(expected, delimiter, ending, encoding):
    writer = csv.writer(text := io.StringIO(), delimiter=delimiter, lineterminator=ending)
    writer.writerows([("Email", "Name"), *(("x@example.org", name) for name in expected)])
    assert names(text.getvalue().encode(encoding)) == expected


@given(st.binary() | rosterish.map(str.encode))
def test_any_bytes_give_a_roster_or_a_refusal(data):
    with suppress(Refusal):
        found = names(data)
        assert len(set(found)) == len(found) >= 2 and all(0 < len(name) <= 100 for name in found)
