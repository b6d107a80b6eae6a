"""Kinds of sheet that are easily misread, and the doubts that they raise."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import Player, Refusal
from core.decoding import CODE_PAGES, decode
from core.roster.columns import likely_role
from core.roster.editing import as_lines, edited
from core.roster.headers import word_in
from core.roster.reader import Roster
from core.roster.words import WORDS
from tests.core.roster.sheets import read, refusal, shown

MEMBERS = "Squad,IGN\nOwls,ida\nBats,zed\nOWLS,max\nBats,una"


@pytest.mark.parametrize(
    ("text", "expected", "doubts"),
    [
        ("Список участников\nЯна\nЯков", "Яна Яков", ""),
        ("full name\nIda\nMax", "Ida Max", ""),
        ("Nr;Efternamn;Förnamn;Klubb\n1;Berg;Ida;Owls\n2;Roth;Max;", "Ida Berg@Owls Max Roth", ""),
        ("Keresztnév,Vezetéknév\nIda,Kis\nMáté,Nagy", "Kis Ida Nagy Máté", ""),
        ("姓名,队伍\n王,甲\n李,无", "王@甲 李", ""),
        ("Ime,Tim\nIda,Owls\nMax,Bats", "Ida@Owls Max@Bats", ""),
        ("Tim, Ad, Max", "Tim Ad Max", ""),
        ("Tim\nIda\nMax", "Tim Ida Max", ""),
        ("name,club\nIda,No Club\nMax,UNATTACHED", "Ida Max", ""),
        ("Name,Surname\nIda,Berg\nMax,Roth", "Ida Berg Max Roth", ""),
        ("Name,Surname\nIda Berg,Berg\nMax Roth,Roth", "Ida Berg Max Roth", ""),
        ("Name,First name\nI. Berg,Ida\nM. Roth,Max", "I. Berg M. Roth", ""),
        ("Player,Who\n501,Ida\n612,Max", "Ida Max", ""),
        ("Player,Club\n501,Owls\n612,Bats", "501@Owls 612@Bats", ""),
        ("Player1,Name1,Player2,Name2\n5,A,7,B\n6,C,3,D", "A / B C / D", ""),
        ("team,tag,player,player\nOwls,OWL,a,b\nBats,BAT,c,d", "Owls Bats", ""),
        ("team,player,player\nOwls,a,b\nOwls,c,d\nBats,e,f", "a@Owls c@Owls e@Bats", ""),
        (MEMBERS.replace("OWLS", "Owls"), "ida@Owls zed@Bats max@Owls una@Bats", "team_event 1"),
        ("Team,Name\nOwls,a\nOwls,b\n,c\n,d", "a@Owls b@Owls c d", ""),
        ("Club,Name\nOwls,a\nOwls,b\nBats,c\nBats,d", "a@Owls b@Owls c@Bats d@Bats", ""),
        ("name,seed\nA,2\nB,1\nC,2\nD,1\nE,3", "B D A C E", "tied_seeds 1 2"),
        ("no,name\n1,Ida\n2,Max\n,\nPrinted on Friday\n\nby Zed,", "Ida Max", ""),
        (
            "name,club\nIda,Owls\nMax\n\nZed\nEntries close Friday\n8 players\nsorry",
            "Ida@Owls Max Zed",
            "player_or_note Zed note_or_player Entries close Friday 8 players sorry",
        ),
        (
            "name,club\nIda van Dijk,Owls\n가람,\n\nAna de Cruz\n나래\n금요일 마감",
            "Ida van Dijk@Owls 가람 Ana de Cruz 나래",
            "player_or_note Ana de Cruz 나래 note_or_player 금요일 마감",
        ),
        *(
            (f"name,club\nIda,Owls\nMax\n\n{note}", "Ida@Owls Max", f"note_or_player {note}")
            for note in (
                "Referee: Zed",
                "※ 당일 납부",
                "Total",
                "12",
                "Entries close at noon on the day",
            )
        ),
        ("Team,Name\nOwls,a\nOwls,b\n,c\nBats,d", "a@Owls b@Owls c d@Bats", "team_event 1"),
        ("Day,Your team name,Contact person\nSat,Owls,Ida\nSun,Bats,Max", "Owls Bats", ""),
        ("요일,팀명\n토,올빼미\n일,박쥐", "올빼미 박쥐", ""),
        ("Who,Team Name\nIda,Owls\nMax,Owls", "Ida@Owls Max@Owls", ""),
        ("A/B\nBye/Bye\nBYE & bye\nBye/Bo", "A/B - - Bye/Bo", ""),
        ("name,seed\nA,n/a\nB,-\nC,1", "C A B", ""),
        ("name,seed\nA,#DIV/0!\nB,#NAME?\nC,#1", "C A B", "odd_numbers A B"),
        ("name,club\nIda,Owls\n\nMax,Bats", "Ida@Owls Max@Bats", ""),
        ("name,club\n\nIda\n\nMax", "Ida Max", ""),
        ('name,note\nIda,x\nMax,"a\n\nb"', "Ida Max", ""),
        ("Ida Berg 7.3.2012\nMax 2011-01-09", "Ida Berg Max", "second_column"),
        ('Players\n1- Ida - Elo: 1930\n2- Max (1875)\n3- Z"ed: 4', 'Ida Max Z"ed', "second_column"),
        ("1. Team 1\n2. team 2\n3. Owls 7", "Team 1 team 2 Owls 7", ""),
        ("Ida 1930\nMax", "Ida 1930 Max", ""),
        ("Ida 1, Max 2", "Ida 1 Max 2", ""),
        ("A 1 vs A 2\nB 1 vs B 2", "A 1 A 2 B 1 B 2", ""),
        ("Top\nA vs B\nC v D\nE vs F\nRest", "Top - A B C D E F Rest", "lone_lines Top Rest"),
        ("Sat:\nA vs B\n\nSun:\nC vs D\nMon:", "A B C D", ""),
        ("name\nAda\nBo;Cy\nDi", "Ada Bo;Cy Di", ""),
        (
            "|name|\n|---|\n|**[Ida](http://x)**|\n|`Max`|\n|_Z_|\n|x_X_x\\*|\n|~~U~~|",
            "Ida Max Z x_X_x* U",
            "",
        ),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_how_it_is_read(text, expected, doubts):
    roster = read(text)
    assert shown(roster) == expected
    assert " ".join(it for code, about, _ in roster.doubts for it in (code, *about)) == doubts


def test_what_is_left_out_is_said():
    assert read("Sat:\nA vs B\nSun:\nC vs D").notes.left_out == ("Sat:", "Sun:")
    assert read("Cup\nReferee: Zed\nno,name\n1,A\n2,B\n\nPrinted").notes.left_out == (1, 2, 7)
    assert read("Players\nIda 1930\nMax 1875").notes.left_out == (1,)


def test_the_team_column_as_the_name_draws_each_team_once():
    assert (
        shown(read(MEMBERS, name="1"))
        == shown(read(MEMBERS.replace("Squad", "X"), name="x"))
        == "Owls Bats"
    )
    assert refusal("School,Seed\nOwls,1\nOwls,2").code == "duplicate_name"
    assert refusal("Player,Who\n501,Ida\n612,Ida").code == "duplicate_name"


def test_a_header_with_no_rows_is_not_a_list_on_one_line():
    assert refusal("teamName,inGameName,checkedInAt").code == "too_few_players"


def test_a_second_column_can_be_joined_on_again_or_ordered_by():
    assert (shown(it := read("Catch 22\nArea 51", name="1+2")), it.doubts) == (
        "Catch 22 Area 51",
        (),
    )
    assert shown(read("Catch 22\nArea 51", rating="2")) == "Area Catch"


@pytest.mark.parametrize(
    ("numbers", "role"),
    [
        ("4 5", None),
        ("100 900", None),
        ("1900 2030", None),
        ("101 900", "rating"),
        ("1899 1950", "rating"),
        ("1950 2031", "rating"),
        ("4.5 3.5", "rating"),
    ],
)
def test_neither_a_rank_nor_a_year_is_suggested_as_a_rating(numbers, role):
    (column,) = read("Ida,{}\nMax,{}".format(*numbers.split())).unused
    assert likely_role(column) == role


def test_all_the_repeated_names_are_refused_at_once():
    assert refusal("Ada\nBen\nada\nCal\nBen\nBen").values == {
        "repeats": ((1, "Ada"), (3, "Ada"), (2, "Ben"), (5, "Ben"), (6, "Ben"))
    }


def test_every_header_word_is_known_and_has_one_meaning():
    for block in WORDS.values():
        for meaning in block.keys() - {"before", "after"}:
            assert {word_in(word).meaning for word in block[meaning].split()} == {meaning}


@pytest.mark.parametrize(
    ("text", "page", "locale"),
    [
        ("Michał Kęsy", "cp1250", "pl"),
        ("Çağrı", "cp1254", "tr"),
        ("Яна Юрьева", "cp1251", "uk"),
        ("山田 太郎", "cp932", "ja"),
        ("王小龙", "gb18030", "zh-CN"),
        ("José", "cp1252", "es-ES"),
        ("金가람", "cp949", "ko"),
        ("똠똠\n김지민", "cp949", "ko"),
        ("닉네임\nNightOwl\nblueFox\nZedd", "cp949", "ko"),
        ("NightOwl\nblueFox\nkit_kat\n" * 5 + "서하람", "cp949", "ko"),
        ("Ömer Kaya", "cp1252", "en-US"),
        ("Gökhan Doğan", "cp1254", "tr"),
        ("陳小龍", "big5hkscs", "zh-TW"),
        ("가람", "cp949", "en-US"),
    ],
)
def test_the_code_page_is_guessed_from_the_locale(text, page, locale):
    assert decode(text.encode(page), locale=locale) == (text, page)
    assert decode(text.encode(page), page) == decode(text.encode(), locale=locale) == (text, None)
    assert page in CODE_PAGES


@pytest.mark.parametrize(
    ("text", "page"),
    [
        ("Мирон Лесков\nАгата Волина\nТимур Озеров", "cp1251"),
        ("山田 太郎\n佐藤 さくら\n鈴木 三郎", "cp932"),
        ("王小龙\n李娜\n张伟\n刘洋", "cp936"),
        ("陳小龍\n林美玲\n黃志明\n張家豪", "cp950"),
        ("김지민\n임한수\n박서준", "cp949"),
        ("José Peña\nZoë Müller", "cp1252"),
    ],
    ids=lambda value: ascii(value)[:12],
)
def test_a_list_in_one_language_needs_no_locale_and_is_said_to_be_a_guess(text, page):
    decoded, guess = decode(text.encode(page))
    assert decoded == text and guess in CODE_PAGES


def test_a_long_file_is_judged_to_its_end():
    text = "Ida Berg\n" * 40_000 + "김지민"
    assert decode(text.encode()) == (text, None)


def test_a_column_with_a_header_of_its_own_is_not_suggested_as_a_rating():
    (column,) = read("name,locker\nIda,1500\nMax,1600").unused
    assert likely_role(column) is None


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("utf-8", "wrong_encoding"),
        *((it, "no_such_encoding") for it in ("x", "hex", "punycode", "\0")),
    ],
)
def test_a_bad_encoding(name, code):
    with pytest.raises(Refusal, match=code):
        decode(b"\xb3", name)


def test_edited_lines_keep_the_team_of_whoever_they_still_name():
    roster = read("name,team\nIda,Owls\nMax,Bats\nAnn A,X\nAnna,Y\na > b,Z")
    assert edited(roster, as_lines(roster)) == roster
    assert edited(
        roster, "MAX\n\nBo, Jr <bo@example.org>\nida > Ida Berg\nAnn A\nQ > R\nBYE"
    ).lineup == (
        Player("MAX", "Bats"),
        Player("Bo, Jr"),
        Player("Ida Berg", "Owls"),
        Player("Ann A", "X"),
        Player("Q > R"),
    )
    assert edited(roster, "Ida\nBYE\nTBD\nTBD").notes.is_draw_sheet
    for text, code in {
        "Ida\nida": "duplicate_name",
        "Ida": "too_few",
        "Ida\n" + "x" * 101: "too_long",
    }.items():
        with pytest.raises(Refusal, match=code):
            edited(roster, text)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("name,team\n\u3164,Owls\nIda,\nMax,", 2),
        ('name,note\nIda,"a\nb"\n,late\nMax', 4),
        ("name,email\nIda,\nzed@example.org,\nMax", 3),
        ("name,partner,seed\n,Bo,x\nIda\nMax", 2),
        ("Ida\n010-5555-0100\nMax", 2),
    ],
)
def test_a_row_with_no_name_is_left_out_and_said_to_be(text, line):
    assert (shown(roster := read(text)), roster.notes.left_out) == ("Ida Max", (line,))


def test_an_error_value_for_a_rating_goes_last():
    assert shown(read("name,elo\nIda,#N/A\nMax,5", rating="2")) == "Max Ida"


MEMBER_NAMES = ["Bye", "Zed 123456789", "ASH | Ida", "1. FC Ulm", "A | Bo", "B | Bo", "a > b"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\n".join(MEMBER_NAMES[::-1]), [(it, 6 - at) for at, it in enumerate(MEMBER_NAMES[::-1])]),
        ("1. Bye\n2. Zed 123456789\n3. Guest", [("Bye", 0), ("Zed 123456789", 1), ("Guest", None)]),
        ("Ida\n1. FC Ulm\n2. FC Bonn", [("Ida", 2), ("1. FC Ulm", 3), ("2. FC Bonn", None)]),
        ("Ida\nASH | Ida\nBo", [("Ida", None), ("ASH | Ida", 2), ("Bo", None)]),
        ("Bo\nB | Bo\nBye > Byron", [("Bo", 4), ("B | Bo", 5), ("Byron", 0)]),
    ],
)
def test_an_edited_line_is_the_one_person_who_fits_it(text, expected):
    roster = Roster(tuple(Player(name, None, (at,)) for at, name in enumerate(MEMBER_NAMES)))
    found = [(it.name, next(iter(it.members), None)) for it in edited(roster, text).lineup]
    assert found == expected


def test_matches_are_edited_as_matches():
    roster = read("Top\nA vs B\nC v D\nF vs G\nE")
    assert as_lines(roster) == "Top\nA vs B\nC vs D\nF vs G\nE"
    result = edited(roster, "C vs D\nA vs B")
    assert (shown(result), result.notes.is_draw_sheet, result.doubts) == ("C D A B", True, ())


@pytest.mark.parametrize("locale", ["", "ko", "ru"])
@given(text=st.text(st.characters(min_codepoint=32, exclude_categories=["Cs", "Cc"]), max_size=40))
def test_utf_8_is_never_a_guess(locale, text):
    assert decode(f"Ida\n{text}".encode(), locale=locale) == (f"Ida\n{text}", None)


def test_a_numbered_row_with_no_name_is_reported_unless_the_number_is_alone():
    roster = read("no,name,team\n1,Ida,Owls\n2,,Bats\n3,Max,Owls\n4,,")
    assert roster.notes.left_out == (3,)


def test_an_unchanged_line_keeps_its_player_from_an_earlier_line_that_renames_them():
    roster = read("name,team\nIda,Owls\nMax,Bats")
    assert shown(edited(roster, "Ida > Di\nIda\nMax")) == "Ida > Di Ida@Owls Max@Bats"
