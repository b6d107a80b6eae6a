import io
from collections import Counter
from dataclasses import astuple, replace
from itertools import pairwise
from random import Random

import pytest
from PIL import Image, ImageChops

from bot.picture.grid import NAME, SMALL, TWO_LINE_ROW, Grid, Rooms
from bot.picture.labels import Labels
from bot.picture.layout import lay_out
from bot.picture.lazy import picture
from bot.picture.lettering import width
from bot.picture.marks import (
    BAND,
    CARD,
    FADED,
    INK,
    LINE,
    MEETING,
    MUTED,
    PAPER,
    ROUTES,
    STAR,
    Box,
    Line,
    Text,
)
from bot.picture.painter import Arrangement
from bot.picture.render import arrange
from bot.picture.scene import bracket_scene, draw_scene
from bot.text.wording import Wording
from core import Bracket, Pairing, Player
from core.answers import meeting_from
from core.bracket import Format
from core.draw.draw import Lot
from tests.bot.picture.pictures import assert_texts_are_clear, event, marks
from tests.core import played
from tests.core.draw.events import after, new


def arranged(scene, language="en"):
    return arrange(Wording(language, markdown=False), scene)


def panels(scene):
    return [grid.panel for grid, *_ in arranged(scene).placed]


def cards(panel):
    return [card.text for card in sorted(panel.cards, key=lambda it: (it.mirrored, it.row))]


def written(panel, column):
    """The names along the lines of one column, from the top down."""
    branches = sorted((it for it in panel.branches if it.column == column), key=lambda it: it.row)
    return [it.name for it in branches]


def painted(scene, language="en"):
    return {it.text: it for it in arranged(scene, language).paint().marks if isinstance(it, Text)}


@pytest.mark.parametrize(
    ("options", "text", "expected"),
    [
        ({}, "**6 players**, adjacent · Rounds: 3 · Byes: 1", [False, False, False]),
        ({"b": 2}, "**Possible opponents** of #2", [True, False, False]),
        ({"a": 1, "b": 5, "pairing": "seeded"}, "**Round 2** of 3", [True, True, True]),
        ({"a": 1, "b": 7, "private": True}, "**-1**: there is no #7", [True, False, False]),
        ({"a": 3, "b": 3}, "**-1**: you gave #3 twice", [True, False, False]),
        ({"format": "double"}, "**6 players**, seeded, double elim", [False, False, False]),
    ],
)
@pytest.mark.pictures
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
@pytest.mark.pictures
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
        assert cards(panel) == [f"#{it}" for it in played.lines(size, pairing) if it]
        assert panel.is_two_sided == (size > 32) == any(it.mirrored for it in panel.cards)
        for column, matches in enumerate(played.play(size, pairing, ()), 1):
            byes = sum(it.badges.get(column) == "bye" for it in panel.branches)
            assert byes == sum(None in match for match in matches)
            assert sum(it.column == column for it in panel.joints) == len(matches) - byes


@pytest.mark.parametrize("pairing", Pairing)
@pytest.mark.parametrize("format", Format)
def test_no_lines_overlap(pairing, format):
    for size in [*range(2, 35), 41, 48, 63, 64]:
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
    badges = [[it.badges for it in panel.branches if it.route == route] for route in (0, 1)]
    assert badges == [[{1: "1 (bye)", 2: "1"}], [{1: "4"}, {2: "2"}]]
    assert [it.has_meeting for it in panel.headings] == [False, True, False]
    assert [(it.column, it.row) for it in panel.joints if it.is_meeting] == [(2, 0.75)]
    assert not any(it.number or it.is_ready for it in panel.joints)


def test_double_elimination_is_numbered_and_names_its_drops():
    winners, losers = panels(bracket_scene(Bracket(6, Pairing.SEEDED, Format.DOUBLE), []))
    assert sorted(joint.number for joint in winners.joints) == [1, 2, 3, 4, 8, 10]
    assert sorted(joint.number for joint in losers.joints) == [5, 6, 7, 9]
    assert cards(losers) == [f"loser of {it}" for it in (8, 4, 1, 3, 2)]
    assert (cards(winners)[-1], losers.endings[0].hint) == ("winner of 9", "to match 10")
    assert (winners.title, losers.title) == ("Winners' side", "Losers' side")


def test_a_small_draw_stays_whole_with_its_results_and_what_is_ready():
    (panel,) = panels(draw_scene(after(new("ABCDEF"), "E C -C E")))
    assert "".join(cards(panel)) == "ADEBCF"
    assert (written(panel, 2), written(panel, 3)) == (["", "E", "", "C"], ["E", "B"])
    assert {card.text for card in panel.cards if card.is_out} == set("ADF")
    assert [it.name for it in panel.branches if it.is_out and it.name] == ["C"]
    assert [it.number for it in panel.joints if it.is_ready] == [5]
    assert [(it.hint, it.name) for it in panel.endings] == [("Champion", "")]


def test_a_withdrawal_leaves_a_walkover_on_the_losers_side():
    _, losers = panels(draw_scene(after(new("ABCD", format="double"), "-D B")))
    assert cards(losers) == ["loser of 4", "walkover", "C"]


def test_the_final_picture_leads_with_the_top_places():
    podium, *sides = panels(draw_scene(event(23, "double", 99)))
    places = [(it.prefix, it.text, it.is_champion) for it in podium.cards]
    assert places[:2] == [("1st", "p1", True), ("2nd", "p2", False)]
    assert [it[0] for it in places[2:]] == ["3rd", "4th", "5th", "5th", "7th", "7th"]
    assert (sides[0].endings[0].name, sides[0].endings[0].is_champion) == ("p1", True)


def test_the_third_place_match_has_a_panel_and_its_own_route():
    main, third = panels(draw_scene(event(4, results=1, third_place=True), [4]))
    assert (cards(third), third.headings[0].round) == (["p4", "loser of 2"], "Third place")
    assert [(it.endings[0].route, it.endings[0].hint) for it in (main, third)] == [
        (None, "Champion"),
        (0, "3rd"),
    ]


def test_the_reset_appears_only_when_it_is_called_for():
    def headings(changes):
        panel = panels(draw_scene(after(new("AB", format="double"), changes)))[-1]
        return [heading.round for heading in panel.headings], panel.endings[0].hint

    assert headings("A") == (["Round 1", "Grand final"], "Champion")
    assert headings("A B") == (["Round 1", "Grand final", "Reset"], "Champion")


@pytest.mark.parametrize(("format", "limit"), [("single", 128), ("double", 64)])
def test_a_post_is_whole_until_the_rest_fits_a_phone(format, limit):
    def shown(size, results):
        scene = draw_scene(event(size, format, results))
        return arranged(scene) and sum(len(it.joints) for it in panels(scene))

    lives = 1 + (format == "double")
    assert shown(limit, 0) == shown(limit, 5) == lives * (limit - 1)
    assert shown(limit + 1, 0) is None
    assert shown(200, lives * 199 - 15) == 15


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize("size", [5, 13, 23, 48, 200])
@pytest.mark.sweep
def test_a_personal_or_a_late_picture_fits_a_phone(size, format):
    total = (size - 1) * (1 + (format == "double"))
    for results in (0, total // 2, total - 3, total):
        draw = event(size, format, results, name="W" * 40 + "{}", title="W" * 100)
        for routes in ([1], [size], [2, size // 2 + 1], *[[]] * (results > total // 2)):
            scene = draw_scene(draw, routes)
            arrangement = arranged(scene, "ko")
            assert arrangement.width <= 1400 and arrangement.height <= 1900
            assert {it.route for panel in panels(scene) for it in panel.cards} >= {0} or not routes
    assert NAME * 400 / 1400 >= 9


def test_one_players_way_in_a_large_draw():
    (panel,) = panels(draw_scene(event(1000, results=1), [1000]))
    assert [it.round for it in panel.headings] == [f"R{it}" for it in range(1, 11)]
    assert {"p1000", "p25", "p488", "p537"} <= set(cards(panel))  # the first two rounds
    far = [it for it in panel.cards if it.is_blank]
    assert far[0].text.startswith("winner of") and not far[0].aside
    assert sorted(it.column for it in panel.branches if it.route == 0) == list(range(1, 11))
    assert not any(it.name or it.badges for it in panel.branches)


def test_a_pairs_ways_end_where_they_meet():
    (panel,) = panels(draw_scene(event(200, results=72 + 64), [1, 8]))
    assert [it.column for it in panel.joints if it.is_meeting] == [len(panel.headings)]
    assert (panel.endings[0].hint, panel.endings[0].route) == ("to match 197", None)
    assert panel.headings[0].round == "R2"  # which they have played


def test_a_dropped_player_sees_the_losers_side_and_who_may_drop_into_it():
    draw = event(64, "double", 32)
    (panel,) = panels(draw_scene(draw, [33]))
    asides = {it.aside.replace("\u200e", "") for it in panel.cards}
    assert panel.title == "Losers' side" and {"p11 / p22", "p7 +3"} & asides


def test_one_who_withdrew_unplayed_sees_the_match_that_they_missed():
    (panel,) = panels(draw_scene(after(event(200), "-p1"), [1]))
    assert [(it.text, it.is_out) for it in panel.cards if it.route == 0] == [("p1", True)]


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


def test_the_title_the_language_and_the_teams_are_drawn():
    entrants = Player("Ida", "Owls"), Player("Max (Bats)", "Bats"), Player("W" * 20, "Long")
    draw = replace(new("AB"), entrants=entrants, title="Cup")
    assert {"Cup", "Round 1", "Final", "Champion", "bye", "3"} <= painted(draw_scene(draw)).keys()
    texts = painted(draw_scene(draw), "ko")
    assert {"1라운드", "결승", "우승"} <= texts.keys() and not {"Bats", "Long"} & texts.keys()
    assert texts["Cup"].middle < texts["Ida"].middle < texts["Max (Bats)"].middle
    assert texts["Ida"].left < texts["Owls"].left and texts["Owls"].size < texts["Ida"].size
    assert "3" not in painted(draw_scene(replace(draw, lot=Lot(1, True, 0))))


@pytest.mark.parametrize(
    "scene",
    [
        draw_scene(event(13, results=9, name="Player {}", third_place=True), [1, 2]),
        draw_scene(event(48, results=10, name="Player {}")),
        draw_scene(event(40, "double", 30, name="Player {}")),
        draw_scene(event(200, "double", 999, name="Player {}", title="Cup")),
        draw_scene(event(1000, name="Player {}"), [1, 2]),
        bracket_scene(Bracket(23, Pairing.SEEDED, Format.DOUBLE), [6, 12]),
        bracket_scene(Bracket(37), [1, 37]),
    ],
)
def test_no_text_is_off_the_picture_or_on_another(scene):
    painting = arranged(scene).paint()
    assert_texts_are_clear(painting)


def test_everything_that_is_laid_out_is_painted():
    painting = arranged(draw_scene(event(4, results=1), [1])).paint()
    kinds = Counter(
        (type(it).__name__, getattr(it, "fill", None) or getattr(it, "colour", None))
        for it in painting.marks
    )
    assert (kinds["Line", ROUTES[0]], kinds["Line", LINE], kinds["Line", FADED]) == (3, 4, 1)
    assert (kinds["Box", ROUTES[0]], kinds["Box", CARD], kinds["Box", INK]) == (1, 3, 1)
    texts = [it.text for it in painting.marks if isinstance(it, Text)]
    assert (texts.count("p1"), texts.count("3")) == (2, 2)  # a card and a line; a seed and a match
    final = arranged(draw_scene(event(2, results=1))).paint()
    assert sum(isinstance(it, Box) and it.fill == STAR for it in final.marks) == 2


def test_a_large_picture_is_scaled_down_and_two_tall_sides_stand_abreast():
    scene = draw_scene(event(64, "double", name="W" * 20 + "{}"))
    (_, _, winners_top), (_, _, losers_top) = arranged(scene).placed
    image = Image.open(io.BytesIO(picture("en", scene)))
    assert winners_top == losers_top and 4e6 < image.width * image.height <= 5e6


@pytest.mark.parametrize("size", [33, 47, 65])
def test_the_finalists_of_a_two_sided_picture_face_each_other(size):
    scene = bracket_scene(Bracket(size), [1, size])
    (panel,) = panels(scene)
    left, right = (it for it in panel.branches if it.column == len(panel.headings))
    assert (left.row, left.mirrored, right.mirrored) == (right.row, False, True)
    assert marks(picture("ko", scene)) == [True] * 3


def test_a_route_has_its_played_part_and_ends_where_a_player_went_out():
    (panel,) = panels(draw_scene(after(new("ABCDEF"), "E C E"), [5, 4]))
    columns = [sorted(it.column for it in panel.branches if it.route == route) for route in (0, 1)]
    assert columns == [[1, 2, 3], [1]]
    assert panel.endings[0].route == 0 and not any(joint.is_meeting for joint in panel.joints)


def test_the_terminal_command(terminal, tmp_path):
    code, output, _ = terminal("bracket 16 8 9 -o", tmp_path / "out.png")
    assert code == 0 and output.startswith("Round 4 of 4")
    assert marks((tmp_path / "out.png").read_bytes()) == [True, True, True]
    terminal("bracket 4 -o", tmp_path / "out.PDF")
    assert (tmp_path / "out.PDF").read_bytes().startswith(b"%PDF")
    code, _, errors = terminal("bracket 4 -o", tmp_path / "out.jpg")
    assert code == 2 and "not as .jpg" in errors and not (tmp_path / "out.jpg").exists()
    code, _, errors = terminal("bracket 4 -o", tmp_path / "missing" / "out.png")
    assert code == 2 and errors.startswith("Cannot write")


def all_marks(scene, kind):
    return [it for it in arranged(scene).paint().marks if isinstance(it, kind)]


def centre(mark):
    if isinstance(mark, Text):
        return mark.left + width(mark.text, mark.size) / 2, mark.middle
    return (mark.left + mark.right) / 2, (mark.top + mark.bottom) / 2


def ground(scene, text):
    """The topmost box behind a text."""
    x, y = centre(painted(scene)[text])
    return [
        it for it in all_marks(scene, Box) if it.left < x < it.right and it.top < y < it.bottom
    ][-1]


def test_the_right_half_mirrors_the_left():
    scene = draw_scene(event(128, results=64, name="p{:03}"))
    middle = arranged(scene).width / 2
    names = [it for it in all_marks(scene, Text) if it.text.startswith("p")]
    along_lines = [it for it in names if middle / 8 < abs(centre(it)[0] - middle) < middle - 220]
    headings = [it for it in all_marks(scene, Text) if it.text.startswith("Round ")]
    assert (len(along_lines), len(headings)) == (64, 13)
    for some in (along_lines, headings, [it for it in all_marks(scene, Box) if it.radius == 0]):
        spots = sorted((round(x - middle), y) for x, y in map(centre, some))
        assert spots == sorted((-x, y) for x, y in spots)


def test_a_two_sided_draw_hangs_its_champion_below_the_final():
    scene = draw_scene(event(64))
    x, y = centre(painted(scene)["Champion"])
    final = [it for it in all_marks(scene, Box) if it.rim == LINE][-1]  # the last match's number
    assert x == centre(final)[0] and final.bottom < y
    stems = [it for it in all_marks(scene, Line) if it.points[0] == centre(final)]
    assert [it.points[-1][0] for it in stems] == [x]
    numbered = bracket_scene(Bracket(64), [])
    assert len(all_marks(numbered, Line)) == 2 * 63  # and no stem, which would lead nowhere


@pytest.mark.parametrize(("pair", "match", "side"), [([1, 64], "1", -1), ([2, 63], "17", 1)])
def test_the_star_is_on_the_meeting_with_its_number_on_the_outer_side(pair, match, side):
    panel = lay_out(Labels(Wording("en"), scene := draw_scene(event(64), pair)), scene.whole())
    marks = Arrangement(None, "", [Grid(panel[0])]).paint().marks
    disc, star, pill, number = next(
        marks[at - 1 :][:4] for at, it in enumerate(marks) if getattr(it, "text", "") == "★"
    )
    assert (disc.fill, centre(disc), number.text) == (INK, centre(star), match)
    assert pill.left > disc.right if side > 0 else pill.right < disc.left


def test_grounds_and_inks_tell_the_states_apart():
    scene = draw_scene(after(new("ABCDEFGH", format="double"), "-H D B C"), [2, 3])
    assert [ground(scene, it).fill for it in ("Round 2", "Round 3")] == [PAPER, BAND]
    assert ground(draw_scene(new("ABCD"), [1, 2]), "Round 2").fill == MEETING
    blank, out = ground(scene, "walkover"), ground(draw_scene(after(new("ABC"), "B")), "C")
    assert {(it.fill, it.rim) for it in (blank, out)} == {(PAPER, CARD)}
    assert (painted(scene)["walkover"].ink, painted(scene)["walkover"].size) == (MUTED, SMALL)
    inks = [(it.text, it.ink) for it in all_marks(draw_scene(event(8, results=5), [2]), Text)]
    assert [ink for text, ink in inks if text == "p4"] == [FADED, INK]  # the line, then the card
    assert [ink for text, ink in inks if text == "p2"] == [ROUTES[0], PAPER]


def test_a_badge_takes_its_routes_colour():
    scene = bracket_scene(Bracket(6, Pairing.SEEDED), [1])
    texts = painted(scene)
    assert (ground(scene, "1 (bye)").fill, texts["1 (bye)"].ink) == (ROUTES[0], PAPER)
    assert (ground(scene, "bye").fill, texts["bye"].ink) == (CARD, MUTED)
    assert not {"None", "Champion"} & texts.keys()


def test_titles_and_the_rounds_names_are_painted_in_order_from_the_top():
    texts = painted(draw_scene(event(4, "double", title="Cup")))
    summary = next(it for it in texts if it.startswith("4 players"))
    heights = [texts[it].middle for it in ("Cup", summary, "Winners' side", "Losers' side")]
    assert all(above + 40 < below for above, below in pairwise(heights))
    texts = painted(draw_scene(event(4)))
    assert texts["Round 2"].middle < texts["Final"].middle < texts["p1"].middle


def test_long_match_numbers_widen_their_columns():
    boxes = all_marks(draw_scene(event(2000), [1]), Box)
    pills = sorted(it for it in boxes if it.rim == LINE)
    assert all(
        a.right < b.left or a.left == b.left or a.right == b.right for a, b in pairwise(pills)
    )


def test_a_part_is_never_two_sided():
    shown = [panels(draw_scene(event(64, results=it)))[0] for it in (20, 31)]
    assert [(len(it.joints), it.is_two_sided) for it in shown] == [(63, True), (32, False)]


@pytest.mark.parametrize("size", [17, 24, 29, 32])
@pytest.mark.sweep
def test_a_weekly_in_double_elimination_fits_a_phone_at_every_stage(size):
    """The matches are played in any order, and each picture has all that are ready."""
    draw, chance = event(size, "double", name="W" * 20 + "{}", title="Weekly"), Random(size)
    while draw.ready:
        arrangement = arranged(draw_scene(draw), "ko")
        assert arrangement.width <= 1400 and arrangement.height <= 1900
        joints = [it for grid, *_ in arrangement.placed for it in grid.panel.joints]
        assert sum(it.is_ready for it in joints) == len(draw.ready)
        replay = draw.replay()
        replay.make(replay.ready_result(chance.choice(chance.choice(list(draw.ready.values())))))
        draw = draw.after(replay)


def test_a_weekly_opens_with_the_whole_winners_side_and_gains_what_is_reached():
    (winners,) = panels(draw_scene(event(32, "double")))
    assert len(winners.joints) == 31
    winners, losers = panels(draw_scene(event(32, "double", 3)))
    assert (len(winners.joints), sorted(cards(losers))) == (28, ["loser of 4", "p17", "p25", "p32"])


def test_played_matches_are_ticked_and_their_part_of_a_route_is_thinner():
    scene = draw_scene(event(4, results=1), [1])
    assert (painted(scene)["✓1"].ink, ground(scene, "✓1").fill) == (MUTED, CARD)
    played, *ahead = (it.width for it in all_marks(scene, Line) if it.colour == ROUTES[0])
    assert all(it > 2 * played for it in ahead)


@pytest.mark.parametrize(
    ("draw", "pair", "meeting", "ways"),
    [
        # D has dropped. If B loses match 2, they meet in match 3.
        (after(new("ABCD", format="double"), "A"), [4, 2], 3, [[1, 3], [2, 3]]),
        # If B loses the semi-final, they play for third place.
        (event(4, results=1, third_place=True), [4, 2], 3, [[1, 3], [2, 3]]),
        (event(4, results=1, third_place=True), [1, 2], 4, [[1, 4], [2, 4]]),
    ],
)
def test_the_star_is_on_the_meeting_that_the_text_leads_with(draw, pair, meeting, ways):
    shown = panels(draw_scene(draw, pair))
    assert [it.number for panel in shown for it in panel.joints if it.is_meeting] == [meeting]
    for route, way in enumerate(ways):
        spots = [
            joint.number
            for panel in shown
            for branch in panel.branches
            for joint in panel.joints
            if branch.route == route and (branch.column, branch.joint_row) == astuple(joint)[:2]
        ]
        assert sorted(spots) == way


def test_in_a_large_draw_the_unbeaten_players_way_goes_through_the_loss():
    draw = event(64, "double", 32)
    sooner = meeting_from(draw.lookahead, 33, 1).after_loss
    winners, losers = panels(draw_scene(draw, [33, 1]))
    assert [it.round for it in losers.headings if it.has_meeting] in (
        [f"R{sooner.round.number}"],
        [f"Round {sooner.round.number}"],
    )
    assert winners.endings[0].route is None
    assert [it.text[:8] for it in losers.cards if it.route == 1] == ["loser of"]


@pytest.mark.parametrize(("changes", "finals"), [("A", 1), ("B B", 2)])
def test_a_finished_picture_has_the_finalists_under_the_finals(changes, finals):
    scene = draw_scene(after(new("ABCD", format="double"), "A B C A B"))
    assert "reset if needed" in painted(scene)
    scene = draw_scene(after(new("ABCD", format="double"), f"A B C A B {changes}"))
    _, *last, winners, _ = panels(scene)
    assert [it.headings[0].round for it in last] == ["Reset", "Grand final"][-finals:]
    assert all(sorted(cards(it)) == ["A", "B"] and not it.title for it in last)
    assert sorted(cards(winners)) == list("ABCD") and "reset if needed" not in painted(scene)


def test_a_class_is_bracketed_and_only_protected_seeds_are_numbered():
    entrants = Player("Ida", "1"), Player("Max", "Owls"), Player("Bo", "2-3")
    (panel,) = panels(
        scene := draw_scene(replace(new("AB"), entrants=entrants, lot=Lot(1, True, 1)))
    )
    shown = {it.text: (it.prefix, it.aside) for it in panel.cards}
    assert shown == {"Ida": ("1", "(1)"), "Max": ("", "Owls"), "Bo": ("", "(2-3)")}
    assert arranged(scene, "ko").summary == "선수 3명, 추첨 · 총 2라운드 · 부전승 1명"


def test_korean_says_that_a_place_is_shared():
    podium = arranged(draw_scene(event(4, results=3)), "ko").placed[0][0].panel
    assert [it.prefix for it in podium.cards] == ["1위", "2위", "공동 3위", "공동 3위"]


@pytest.mark.parametrize(("lacking", "lines"), [(0, ["Ida Berg"]), (1, ["Ida", "Berg"])])
def test_a_name_with_no_team_has_all_of_its_cards_room(lacking, lines):
    (panel,) = panels(draw_scene(new(["Ida Berg", "Max"])))
    grid = Grid(panel, TWO_LINE_ROW, Rooms(width("Ida Berg", NAME) - lacking, 200))
    text = grid.card_texts(panel.cards[0])
    assert text.lines == lines and not text.is_aside_below  # No empty line pushes the name up.
