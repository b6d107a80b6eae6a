import io
from dataclasses import replace
from itertools import pairwise

import pytest
from PIL import Image, ImageChops, ImageColor

from bot.picture.canvas import ROUTES, STAR, Canvas
from bot.picture.layout import lay_out
from bot.picture.lettering import fitted, width
from bot.picture.render import picture
from bot.picture.scene import bracket_scene, draw_scene
from bot.text.wording import Wording
from core import Bracket, Pairing, Player
from core.bracket import Format
from tests.core import played
from tests.core.test_event import after, new


def marks(png):
    """Whether the picture has the first route, the second route and the meeting's star."""
    counts = {it: count for count, it in Image.open(io.BytesIO(png)).convert("RGB").getcolors()}
    return [counts.get(ImageColor.getrgb(colour), 0) > 50 for colour in (*ROUTES, STAR)]


def panels(scene):
    return lay_out(Wording(markdown=False), scene).panels


def written(panel, column):
    """What stands along the lines of one column, from the top down."""
    branches = sorted((it for it in panel.branches if it.column == column), key=lambda it: it.row)
    return [it.name or it.hint or it.badge for it in branches]


@pytest.mark.parametrize(
    ("options", "text", "expected"),
    [
        ({}, "**6 players**, adjacent · Rounds: 3 · Byes: 1", [False, False, False]),
        ({"b": 2}, "**Possible opponents** of #2", [True, False, False]),
        ({"a": 1, "b": 5, "pairing": "seeded"}, "**Round 2** of 3", [True, True, True]),
        ({"a": 1, "b": 7, "private": True}, "**-1**: there is no #7", [True, False, False]),
        ({"a": 3, "b": 3}, "**-1**: #3 is both", [True, False, False]),
        ({"format": "double"}, "**6 players**, seeded, double elim", [False, False, False]),
    ],
)
async def test_bracket(server, options, text, expected):
    exchange = await server.ask("bracket", n=6, **options)
    reply = exchange.reply
    assert exchange.deferred and reply.private == ("private" in options)
    assert reply.text.startswith(text)
    assert marks(reply.files["bracket.png"]) == expected
    alt_text = reply.body["attachments"][0]["description"]
    assert alt_text.startswith("A knockout bracket. 6 players")
    assert ("Round 2 of 3" in alt_text) == expected[2]


@pytest.mark.parametrize("options", [{}, {"pairing": "seeded"}, {"format": "double"}])
async def test_both_front_ends_draw_the_bracket_that_was_asked_for(
    server, terminal, tmp_path, options
):
    bracket = Bracket(6, "seeded" if options else "adjacent", options.get("format", "single"))
    expected = picture("en", bracket_scene(bracket, []))
    assert (await server.ask("bracket", n=6, **options)).reply.files["bracket.png"] == expected
    terminal(
        "bracket 6", *(f"--{key}={value}" for key, value in options.items()), "-o", tmp_path / "p"
    )
    assert (tmp_path / "p").read_bytes() == expected


@pytest.mark.parametrize(
    ("options", "text"),
    [({"n": 129}, "up to 128"), ({"n": 65, "format": "double"}, "up to 64"), ({"n": 1}, "least 2")],
)
async def test_sizes_with_no_picture(server, options, text):
    reply = (await server.ask("bracket", **options)).reply
    assert reply.private and text in reply.text and not reply.files


@pytest.mark.parametrize("pairing", Pairing)
def test_cards_and_branches_stand_as_in_a_played_tournament(pairing):
    for size in [*range(2, 41), 64, 65, 97, 128]:
        (panel,) = panels(bracket_scene(Bracket(size, pairing), []))
        cards = sorted(panel.cards, key=lambda card: (card.mirrored, card.row))
        assert [card.number for card in cards] == list(filter(None, played.lines(size, pairing)))
        assert panel.is_two_sided == (size > 32) == cards[-1].mirrored
        for column, matches in enumerate(played.play(size, pairing, ()), 1):
            along = written(panel, column)
            assert len(along) == sum(bool(player) for match in matches for player in match)
            assert along.count("bye") == sum(None in match for match in matches)


@pytest.mark.parametrize("pairing", Pairing)
@pytest.mark.parametrize("format", Format)
def test_no_lines_overlap(pairing, format):
    for size in range(2, 65):
        for panel in panels(bracket_scene(Bracket(size, pairing, format), [])):
            spots = sorted(
                (branch.mirrored, column, branch.row)
                for branch in panel.branches
                for column in range(branch.start, branch.column)
            )
            assert min(row for *_, row in spots) >= 0
            assert all(a[:2] != b[:2] or b[2] - a[2] >= 1 for a, b in pairwise(spots))


def test_routes_carry_the_positions_that_meet_gives():
    (panel,) = panels(bracket_scene(Bracket(6, Pairing.SEEDED), [1, 5]))
    badges = [[it.badge for it in panel.branches if it.route == route] for route in (0, 1)]
    assert badges == [["1 (bye)", "1"], ["4", "2"]]
    assert [it.has_meeting for it in panel.headings] == [False, True, False]
    assert [(it.column, it.row) for it in panel.joints if it.is_meeting] == [(2, 0.75)]


def test_double_elimination_is_numbered_and_names_its_drops():
    winners, losers = panels(bracket_scene(Bracket(6, Pairing.SEEDED, Format.DOUBLE), []))
    assert [joint.number for joint in winners.joints] == [1, 2, 3, 4, 8, 10]
    assert [joint.number for joint in losers.joints] == [5, 6, 7, 9]
    assert written(losers, 1) == ["loser of 4", "loser of 1", "loser of 3", "loser of 2"]
    assert written(losers, 3) == ["loser of 8", ""]
    assert (written(winners, 4), losers.ending.hint) == (["", "winner of 9"], "to match 10")


def test_a_draw_shows_its_names_results_and_champion():
    draw = new("ABCDEF")
    (panel,) = panels(draw_scene(draw))
    assert "".join(card.name for card in panel.cards) == "ADEBCF"
    assert [joint.number for joint in panel.joints] == [1, 2, 3, 4, 5]
    assert (panel.ending.is_box, panel.ending.name) == (True, "")

    (panel,) = panels(draw_scene(after(draw, "E C -C E")))
    assert (written(panel, 2), written(panel, 3)) == (["A", "E", "B", "C"], ["E", "B"])
    assert {card.name for card in panel.cards if card.is_out} == set("ACDF")
    assert {it.name for it in panel.branches if it.is_out} == set("AC")
    assert panels(draw_scene(after(draw, "E C -C E B")))[0].ending.name == "B"


def test_the_reset_appears_only_when_it_is_called_for():
    def headings(changes):
        (panel,) = panels(draw_scene(after(new("AB", format="double"), changes)))
        return [heading.round for heading in panel.headings]

    assert headings("A") == headings("A A") == ["Round 1", "Grand final"]
    assert headings("A B") == ["Round 1", "Grand final", "Reset"]


def test_each_card_is_painted_with_its_own_name():
    def image(letters):
        return Image.open(io.BytesIO(picture("en", draw_scene(new(letters, "adjacent"))))).convert(
            "L"
        )

    changed = [ImageChops.difference(image("1234"), image(it)).getbbox() for it in ("0234", "1230")]
    assert all(bottom - top < 40 for _, top, _, bottom in changed)
    assert changed[0][3] < changed[1][1]


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize("letters", ["--AB", "A------B", "A-B---CD-E"])
def test_sheets_with_whole_blocks_of_byes(letters, format):
    draw = new(letters, "adjacent", format)
    assert marks(picture("en", draw_scene(draw, list(draw.players)[:2]))) == [True] * 3


@pytest.fixture
def painted(monkeypatch):
    """Every text that painting a scene puts on the canvas, with its place."""

    def paint(scene, language="en"):
        texts = {}
        monkeypatch.setattr(Canvas, "text", lambda _, at, text, *a, **k: texts.update({text: at}))
        picture(language, scene)
        return texts

    return paint


def test_the_title_the_language_and_the_teams_are_drawn(painted):
    draw = replace(new("AB"), entrants=(Player("Ida", "Owls"), Player("Max")), title="Cup")
    assert {"Cup", "Round 1", "Final", "Champion"} <= painted(draw_scene(draw)).keys()
    texts = painted(draw_scene(draw), "ko")
    assert {"1라운드", "결승", "우승"} <= texts.keys()
    assert texts["Cup"][1] < texts["Ida"][1] < texts["Owls"][1] < texts["Max"][1]
    assert texts["Ida"][0] == texts["Owls"][0]


@pytest.mark.parametrize("size", [33, 47, 65])
def test_the_finalists_of_a_two_sided_picture_face_each_other(size):
    scene = bracket_scene(Bracket(size), [1, size])
    (panel,) = panels(scene)
    left, right = (it for it in panel.branches if it.column == len(panel.headings))
    assert (left.row, left.mirrored, right.mirrored) == (right.row, False, True)
    assert marks(picture("ko", scene)) == [True] * 3


def test_a_route_has_its_played_part_and_ends_where_a_player_went_out():
    (panel,) = panels(draw_scene(after(new("ABCDEF"), "E C E"), [5, 4]))
    columns = [[it.column for it in panel.branches if it.route == route] for route in (0, 1)]
    assert columns == [[1, 2, 3], [1]]
    assert panel.ending.route == 0 and not any(joint.is_meeting for joint in panel.joints)


def test_lettering():
    assert fitted("Åsa 똠양", 30, 500) == "Åsa 똠양"
    assert fitted("Łukasz Dvořák", 30, 500) == "Lukasz Dvorák"
    assert fitted("불꽃🔥 👨\u200d🔬 𝐁𝐨 علي", 30, 500) == "불꽃 Bo ???"
    short = fitted("W" * 100, 30, 200)
    assert short.endswith("W…") and width(short, 30) <= 200 < width("W" + short, 30)


def test_terminal(terminal, tmp_path):
    code, output, _ = terminal("bracket 16 8 9 -o", tmp_path / "out.png")
    assert code == 0 and output.startswith("Round 4 of 4")
    assert marks((tmp_path / "out.png").read_bytes()) == [True, True, True]
    terminal("bracket 4 -o", tmp_path / "out.PDF")
    assert (tmp_path / "out.PDF").read_bytes().startswith(b"%PDF")
    code, _, errors = terminal("bracket 4 -o", tmp_path / "out.jpg")
    assert code == 2 and "not as .jpg" in errors and not (tmp_path / "out.jpg").exists()
    code, _, errors = terminal("bracket 4 -o", tmp_path / "missing" / "out.png")
    assert code == 2 and errors.startswith("Cannot write")
