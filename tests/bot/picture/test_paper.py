"""PDFs, read back with another library, and the post's Full bracket."""

import io
import re
from contextlib import closing
from dataclasses import replace

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageFilter

from bot.picture.lazy import printout
from bot.picture.marks import INK, PAPER, ROUTES, STAR, Box, Line, Painting, Text
from bot.picture.pages import pages as share_out
from bot.picture.painter import Arrangement
from bot.picture.pdf import MAX_SIZE, pdf
from bot.picture.png import png
from bot.picture.scene import bracket_scene, draw_scene
from bot.text.wording import Wording
from core import Bracket, Pairing, Player
from core.draw.making import DrawOptions, make_draw
from core.roster.reader import Roster
from tests.bot.journeys import organise, posted
from tests.bot.picture.pictures import assert_texts_are_clear, event


def pages_of(data):
    """Each page's size, its text, and the size of the first letter of each "Name"."""
    with closing(pypdfium2.PdfDocument(data)) as document:
        found = []
        for page in document:
            reader = page.get_textpage()
            text = reader.get_text_range()
            starts = [it.start() for it in re.finditer("Name", text)]
            sizes = [pypdfium2.raw.FPDFText_GetFontSize(reader, it) for it in starts]
            found.append((page.get_size(), " ".join(text.split()), sizes))
        return found


@pytest.mark.parametrize(
    ("size", "format", "count"),
    [
        (2, "double", 1),
        (5, "single", 1),
        (32, "single", 1),
        (23, "double", 1),
        (32, "double", 2),
        (41, "single", 1),
        (64, "single", 1),
        (65, "single", 3),
        (256, "single", 9),
        (256, "double", 18),
    ],
)
@pytest.mark.sweep
def test_a4_pages_with_every_name_at_9_points_or_more(size, format, count):
    draw = event(size, format, size // 2, name="Name {}x", title="Cup")
    pages = pages_of(printout("en", draw_scene(draw, [1, 2])))
    assert len(pages) <= count
    assert all(shape == pytest.approx((595.3, 841.9), abs=0.1) for shape, _, _ in pages)
    assert min(it for _, _, sizes in pages for it in sizes) >= 9
    text = " ".join(text for _, text, _ in pages)
    assert set(re.findall(r"Name (\d+)x", text)) == {str(it + 1) for it in range(size)}
    assert (f"Page 2 of {len(pages)}" in text) == (len(pages) > 1)


def test_each_page_has_the_lots_number():
    draw = make_draw(Roster(tuple(event(70).players.values())), DrawOptions(lot=4321), 1)
    assert all("Lot 4321" in text for _, text, _ in pages_of(printout("en", draw_scene(draw))))
    assert "Lot" not in pages_of(printout("en", draw_scene(event(8))))[0][1]


def test_a_page_says_where_each_winner_goes():
    pages = [text for _, text, _ in pages_of(printout("en", draw_scene(event(200, "double"))))]
    links = [it for text in pages for it in re.findall(r"to match (\d+), page (\d+)", text)]
    assert len(links) >= len(pages) - 1
    assert all(re.search(rf"\b{match}\b", pages[int(page) - 1]) for match, page in links)
    fed = {it for text in pages for it in re.findall(r"winner of (\d+)", text)}
    assert len(fed) == sum(text.count("to match") for text in pages)


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.sweep
def test_the_ink_keeps_to_the_margins_and_no_page_is_a_photograph(language):
    data = printout(
        language,
        bracket_scene(Bracket.asked(256, Pairing.SEEDED, "double"), [1, 200], on_paper=True),
    )
    assert b"/Image" not in data
    with closing(pypdfium2.PdfDocument(data)) as document:
        for page in (document[0], document[8]):
            image = page.render(1).to_pil().convert("L")
            left, top, right, bottom = image.point(lambda it: it < 250).getbbox()
            assert min(left, top, image.width - right, image.height - bottom) >= 28
            assert right - left > 400 and image.getextrema()[0] < 100


def test_the_terminal_prints_more_than_it_pictures(terminal, tmp_path):
    assert terminal("bracket 256 -o", tmp_path / "a.pdf")[0] == 0
    assert "up to 256" in terminal("bracket 257 -o", tmp_path / "a.pdf")[2]


async def test_full_bracket_gives_anybody_the_pdf_and_the_list(server):
    post = await posted(server, "name,team\n=1+1,@x\nMax,\n-Zed_,", title="=Cup")
    await organise(server, post, "Results", tapped=["Max"])
    reply = (await server.press(post, "Full bracket", user=5)).reply
    assert reply.private and "Max" in pages_of(reply.files["bracket.pdf"])[0][1]
    assert reply.files["bracket.txt"].decode().splitlines() == [
        *("\ufeffTitle: =Cup", "3 players, seeded · Rounds: 2 · Byes: 1", ""),
        *("Ready to play", "Match 2: #1 =1+1 v #2 Max", ""),
        *("Standings", "3rd -Zed_", ""),
        *("Players", "1. =1+1 (@x)", "2. Max", "3. -Zed_ (out)", ""),
        *("Results", "• Max beat -Zed_ (match 1)"),
    ]
    await organise(server, post, "Results", tapped=["Max"])
    text = (await server.press(post, "Full bracket")).reply.files["bracket.txt"].decode()
    assert "Standings\n1st Max\n2nd =1+1 (@x)\n3rd -Zed_\n\nResults" in text


async def test_at_any_size_the_list_has_every_ready_match(server):
    post = await posted(server, "\n".join(f"p{it}" for it in range(512)))
    reply = (await server.press(post, "Full bracket", locale="ko")).reply
    assert list(reply.files) == ["bracket.txt", "draw.bracket"] and "256명까지" in reply.text
    text = reply.files["bracket.txt"].decode()
    assert text.count("경기: ") == 256 and "순위" not in text and "결과" not in text


def test_a_page_looks_like_the_picture_of_the_same_marks():
    """Two renderers, ours and PDFium, which may differ only along edges."""
    marks = [
        Box(20, 20, 300, 120, STAR, radius=30),
        Box(320, 20, 600, 120, PAPER, radius=30, rim=INK),
        Line([(20, 160), (300, 160), (300, 260)], ROUTES[0], 20),
        Line([(340, 160), (600, 160)], ROUTES[1], 10),
        Text(20, 360, "Bog 가람", 120, INK),
    ]
    painting = Painting(640, 460, marks)
    with closing(pypdfium2.PdfDocument(pdf([painting], "Cup"))) as document:
        assert document.get_metadata_dict()["Title"] == "Cup"
        page = document[0].render(2).to_pil()  # at 2 pixels a point, as it is painted
    left = round((page.width - 640) / 2)
    printed = page.crop((left, 60, left + 640, 520)).convert("L")
    pictured = Image.open(io.BytesIO(png(painting))).convert("L")
    difference = ImageChops.difference(printed, pictured).filter(ImageFilter.MinFilter(5))
    assert difference.getextrema()[1] < 30
    for image in (printed, pictured):
        assert image.getpixel((22, 22)) == 255  # outside a rounded corner
        assert image.crop((450, 16, 451, 26)).getextrema()[0] < 130  # across the rim


def test_more_letters_than_one_font_holds():
    text = "".join(map(chr, range(0xAC00, 0xAC00 + 300)))
    marks = [Text(0, 40 + 40 * it, text[30 * it :][:30], 32, INK) for it in range(10)]
    ((_, read, _),) = pages_of(pdf([Painting(1000, 500, marks)], ""))
    assert read.replace(" ", "") == text


def found_by_search(data, names):
    """The names that PDFium's search finds, as in Chrome or Edge."""
    with closing(pypdfium2.PdfDocument(data)) as document:
        pages = [page.get_textpage() for page in document]
        return [name for name in names if any(it.search(name).get_next() for it in pages)]


def printed(names, format="single", results=0, **fields):
    draw = event(len(names), format, results, **fields)
    return printout("en", draw_scene(replace(draw, entrants=tuple(map(Player, names)))))


GIVEN = ["Tova", "Wyatt", "Yoko", "Avery", "Jiří", "Lily", "Raffi", "Bo"]
FAMILY = ["Vance", "O'Toole", "Li", "Kowalski", "Ávila", "Fjeld", "Tatum", "Wu"]
PEOPLE = [f"{given} {family}" for family in FAMILY for given in GIVEN]
KOREANS = [a + b + c for a in "김이박최정조" for b in "민서지하" for c in "준윤우"]
PAIRS = [f"{a} / {b}-Montgomery" for a, b in zip(PEOPLE, reversed(PEOPLE), strict=True)]


@pytest.mark.parametrize("size", [2, 3, 8, 11, 23, 64])
@pytest.mark.parametrize("format", ["single", "double"])
@pytest.mark.sweep
def test_a_search_finds_every_name(size, format):
    for names in (PEOPLE[:size], KOREANS[:size]):
        assert found_by_search(printed(names, format), names) == names


@pytest.mark.parametrize(
    ("size", "format", "pages"), [(4, "single", 1), (32, "single", 1), (64, "double", 6)]
)
def test_doubles_pairs_are_printed_whole(size, format, pages):
    data = printed(PAIRS[:size], format, results=size // 2, title="Cup")
    assert found_by_search(data, PAIRS[:size]) == PAIRS[:size]
    assert len(pages_of(data)) <= pages


def test_names_are_whole_on_two_pages_rather_than_cut_on_one():
    data = printed(PAIRS[:48])
    assert found_by_search(data, PAIRS[:48]) == PAIRS[:48] and len(pages_of(data)) > 1


@pytest.mark.parametrize(
    ("names", "format"),
    [(PAIRS[:2], "double"), (PAIRS[:27], "single"), (PEOPLE, "single"), (PEOPLE[:23], "double")],
)
def test_no_text_on_a_finished_page_lies_on_another(names, format):
    draw = replace(event(len(names), format, 999), entrants=tuple(map(Player, names)))
    for grids in share_out(Wording("en", markdown=False), draw_scene(draw)):
        assert_texts_are_clear(Arrangement("Cup", "", grids).paint())


def test_a_winner_is_written_whole_along_a_line_beside_whole_teams():
    entrants = tuple(Player(name, "Riverside Owls") for name in PEOPLE[:16])
    draw = replace(event(16, results=99), entrants=entrants)
    ((_, text, _),) = pages_of(printout("en", draw_scene(draw)))
    assert (text.count(PEOPLE[0]), text.count("Riverside Owls"), text.count("…")) == (5, 16, 0)


@pytest.mark.parametrize(
    ("title", "shown"), [("Cup", "Cup"), (None, "4 players, seeded · Rounds: 2 · Byes: 0")]
)
def test_a_viewers_tab_shows_the_title_or_else_the_summary(title, shown):
    with closing(pypdfium2.PdfDocument(printed(PEOPLE[:4], title=title))) as document:
        assert document.get_metadata_dict()["Title"] == shown


def test_a_pair_on_two_lines_leaves_the_lines_room_to_write_on():
    draw = replace(event(32), entrants=tuple(map(Player, PAIRS[:32])))
    ((grid,),) = share_out(Wording("en", markdown=False), draw_scene(draw))
    assert all(len(grid.card_texts(it)[0]) == 2 for it in grid.panel.cards[:4])
    assert grid.rooms.line >= 180  # That is 18 mm.


def test_a_blank_card_has_room_to_write_a_name_in():
    ((_, losers),) = share_out(Wording("en", markdown=False), draw_scene(event(4, "double")))
    assert losers.edges[0] - losers.indent >= 290  # That is 29 mm at the least.


CLUBS = ["Northbridge Rowing Society", "Eastmere Athletic Union", "Owls"]


@pytest.mark.parametrize(
    ("names", "teams", "format", "most_pages"),
    [
        (GIVEN, CLUBS, "single", 1),
        (PEOPLE[:32], CLUBS, "single", 1),
        (PEOPLE, CLUBS, "single", 3),
        (PEOPLE[:23], CLUBS, "double", 2),
        (PAIRS[:32], CLUBS, "single", 3),
        (KOREANS[:64], ["1반", "3-2", "10"], "single", 1),
    ],
)
def test_paper_shows_every_team_whole(names, teams, format, most_pages):
    entrants = tuple(Player(name, teams[at % 3]) for at, name in enumerate(names))
    scene = draw_scene(replace(event(len(names), format, 999), entrants=entrants))
    sheets = share_out(Wording("en", markdown=False), scene)
    paintings = [Arrangement("Cup", "", grids).paint() for grids in sheets]
    texts = [it.text.strip("()") for page in paintings for it in page.marks if isinstance(it, Text)]
    for team in teams[:2]:
        assert texts.count(team) >= sum(player.team == team for player in entrants)
    assert len(sheets) <= most_pages and max(it.width for it in paintings) <= MAX_SIZE[0]
    assert_texts_are_clear(paintings[0])


def test_a_fonts_box_holds_every_glyph():
    data = pdf([Painting(900, 200, [Text(10, 100, "jÅ ﷽ ญู", 32, INK)])], "")
    (box,) = re.findall(rb"/FontBBox ?\[(.*?)\]", data)
    left, bottom, right, top = map(int, box.split())
    assert left < 0 and bottom < -250 and right > 1000 and top > 850
