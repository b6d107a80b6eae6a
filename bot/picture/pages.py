"""Shares a whole bracket out over sheets of paper, with all the room there is for its names."""

from bisect import bisect_right
from dataclasses import replace
from itertools import groupby

from bot.picture.grid import (
    HEADING,
    PAD,
    PANEL_TITLE,
    ROW,
    THREE_LINE_ROW,
    TWO_LINE_ROW,
    Grid,
    Rooms,
    whole_texts,
)
from bot.picture.labels import Labels
from bot.picture.layout import TREES, lay_out
from bot.picture.painter import GAP, MARGIN, SUMMARY_HEIGHT, TITLE_HEIGHT
from bot.picture.pdf import MAX_SIZE
from bot.picture.scene import Scene, Window
from bot.picture.shapes import Card, Panel
from bot.text.wording import Wording

MAX_COLUMNS = 5  # Five rounds hold 32 players, each with room for a name of two lines.
TIGHTEST_ROW = 39  # With this, 64 players fit one page.
CARD_TO_WRITE_ON, LINE_TO_WRITE_ON, NARROWEST_LINE = 290, 190, 130
PAGE_WIDTH = MAX_SIZE[0] - 2 * MARGIN
PAGE_HEIGHT = MAX_SIZE[1] - 2 * MARGIN - TITLE_HEIGHT - SUMMARY_HEIGHT
PANEL_HEIGHT = PANEL_TITLE + 2 * HEADING + 2 * PAD + GAP  # A panel needs this besides its rows.
Pages = list[list[Grid]]


def pages(say: Wording, scene: Scene) -> Pages:
    """Returns each page's panels: with whole names first, then whole teams, on the fewest pages."""
    panels = lay_out(Labels(say, scene, dict.fromkeys(scene.whole(), 1)), scene.whole())
    spare = PAGE_HEIGHT + GAP - sum(Grid(it, row=0).height + GAP for it in panels)
    tallest = int(spare // sum(it.rows for it in panels))
    choices = []
    has_teams = any(card.aside for panel in panels for card in panel.cards)
    for row in (ROW, TWO_LINE_ROW, THREE_LINE_ROW) if has_teams else (ROW, TWO_LINE_ROW):
        choices.append(_several_pages(say, scene, row))
        if tallest >= TIGHTEST_ROW:
            grids = [_widened(it, min(row, tallest)) for it in panels]
            choices += [[grids]] if max(it.width for it in grids) <= PAGE_WIDTH else []
    return min(choices, key=_drawbacks)


def _drawbacks(choice: Pages) -> tuple[int, int, int, int]:
    """Counts the cut names and teams on cards, the pages, and what the narrowest line lacks."""
    grids = [grid for page in choice for grid in page]
    cards = [(card, grid.card_texts(card)) for grid in grids for card in grid.panel.cards]
    cut_names = sum("…" in "".join(text.lines) for _, text in cards)
    cut_teams = sum(text.aside != card.aside for card, text in cards)
    lacking = LINE_TO_WRITE_ON - min(grid.rooms.line for grid in grids)
    return cut_names, cut_teams, len(choice), max(lacking, 0)


def _widened(panel: Panel, row: int) -> Grid:
    """The page's width goes to the names on cards, then to the teams, and then to the lines.

    Teams leave a line enough for the longer half of a name.
    """

    def spare(card: int, line: int) -> int:
        return PAGE_WIDTH - Grid(panel, row, Rooms(card, line)).width

    def widest_line(card: int, most: int) -> int:
        lines = range(NARROWEST_LINE, max(most, NARROWEST_LINE) + 1)
        fitting = bisect_right(lines, 0, key=lambda line: -spare(card, line))
        return lines[max(fitting - 1, 0)]

    names = [replace(card, aside="") for card in panel.cards]
    name_room, team_room = (max(_need(it, row) for it in cards) for cards in (names, panel.cards))
    half_name = max((_need(it, TWO_LINE_ROW) for it in names if not it.is_blank), default=0)
    least_line = widest_line(name_room, min(half_name, LINE_TO_WRITE_ON))
    line = max(least_line, widest_line(team_room, max(LINE_TO_WRITE_ON, name_room)))
    on_one_line = max(team_room, *(_need(it, ROW) for it in panel.cards))
    card = min(on_one_line, name_room + spare(name_room, line))
    return Grid(panel, row, Rooms(max(card, min(name_room, CARD_TO_WRITE_ON)), line))


def _need(card: Card, row: int) -> int:
    return CARD_TO_WRITE_ON if card.is_blank else min(it.width for it in whole_texts(card, row))


def _several_pages(say: Wording, scene: Scene, row: int) -> Pages:
    sheets = _sheets(scene, row)
    page_of = {it: page for page, sheet in enumerate(sheets, 1) for panel in sheet for it in panel}
    labels = Labels(say, scene, page_of)
    return [
        [_widened(panel, row) for window in sheet for panel in lay_out(labels, window)]
        for sheet in sheets
    ]


def _sheets(scene: Scene, row: int) -> list[list[Window]]:
    """Returns each page's windows. A tree is cut only between bands of rounds."""
    sheets: list[list[Window]] = [[]]
    room = PAGE_HEIGHT
    for band in _bands(scene, MAX_COLUMNS if row < THREE_LINE_ROW else MAX_COLUMNS - 1):
        trees, panel = _trees(scene, band), Window()
        if sheets[-1] and PANEL_HEIGHT + (len(band) + len(trees)) * row > room:
            room = 0  # A band that needs another page starts on one.
        for tree in trees:
            height = (len(tree) + 1) * row
            if height + (0 if panel else PANEL_HEIGHT) > room:
                sheets.append([])
                panel, room = [], PAGE_HEIGHT
            if not panel:
                sheets[-1].append(panel)
                room -= PANEL_HEIGHT
            panel += tree
            room -= height
    return sheets


def _bands(scene: Scene, most_rounds: int) -> list[Window]:
    """Returns each side's rounds, in as few bands as fit a page's width, and as even as can be."""
    bands, whole = [], scene.whole()
    for side in TREES:
        matches = (index for index in whole if scene.tree_of(index) == side)
        rounds = [
            list(group) for _, group in groupby(matches, key=scene.lookahead.numbering.round_of)
        ]
        for left in range(-(-len(rounds) // most_rounds), 0, -1):
            count = -(-len(rounds) // left)
            bands.append([index for round_ in rounds[:count] for index in round_])
            rounds = rounds[count:]
    return bands


def _trees(scene: Scene, band: Window) -> list[Window]:
    among = set(band)
    fed = {source for index in band for source in scene.feeders(index).values()}
    return [[root, *scene.leading_to(root, among)] for root in band if root not in fed]
