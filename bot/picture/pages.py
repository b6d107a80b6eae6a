"""Sharing a whole bracket out over sheets of paper, and giving its names the room there is."""

from bisect import bisect_right
from itertools import groupby

from bot.picture.grid import HEADING, NAME, PAD, PANEL_TITLE, ROW, SMALL, TWO_LINE_ROW, Grid, Rooms
from bot.picture.labels import Labels
from bot.picture.layout import TREES, lay_out
from bot.picture.lettering import in_two_lines, width
from bot.picture.painter import GAP, MARGIN, SUMMARY_HEIGHT, TITLE_HEIGHT
from bot.picture.pdf import MAX_SIZE
from bot.picture.scene import Scene, Window
from bot.picture.shapes import Card, Panel
from bot.text.wording import Wording

MAX_COLUMNS = 5  # Five rounds hold 32 players, each with room to write a name.
TIGHTEST_ROW = 39  # With this, 64 players fit one page.
CARD_TO_WRITE_ON, LINE_TO_WRITE_ON, NARROWEST_LINE = 290, 190, 130
PAGE_WIDTH = MAX_SIZE[0] - 2 * MARGIN
PAGE_HEIGHT = MAX_SIZE[1] - 2 * MARGIN - TITLE_HEIGHT - SUMMARY_HEIGHT
PANEL_HEIGHT = PANEL_TITLE + 2 * HEADING + 2 * PAD + GAP  # A panel needs this besides its rows.
Pages = list[list[Grid]]


def pages(say: Wording, scene: Scene) -> Pages:
    """Returns each page's panels: with whole names first of all, and then on the fewest pages."""
    panels = lay_out(Labels(say, scene, dict.fromkeys(scene.whole(), 1)), scene.whole())
    spare = PAGE_HEIGHT + GAP - sum(Grid(it, row=0).height + GAP for it in panels)
    tallest = int(spare // sum(it.rows for it in panels))
    choices = []
    for row in (ROW, TWO_LINE_ROW):
        choices.append(_several_pages(say, scene, row))
        if tallest >= TIGHTEST_ROW:
            grids = [_widened(it, min(row, tallest)) for it in panels]
            choices += [[grids]] if max(it.width for it in grids) <= PAGE_WIDTH else []
    return min(choices, key=_drawbacks)


def _drawbacks(choice: Pages) -> tuple[int, int, int]:
    """Counts the names that are cut on cards, the pages, and what the narrowest line lacks."""
    grids = [grid for page in choice for grid in page]
    on_cards = ["".join(grid.card_texts(it)[0]) for grid in grids for it in grid.panel.cards]
    lacking = LINE_TO_WRITE_ON - min(grid.rooms.line for grid in grids)
    return sum("…" in name for name in on_cards), len(choice), max(lacking, 0)


def _widened(panel: Panel, row: int) -> Grid:
    """The page's width goes to the names on cards, then to the lines, and then to the teams."""

    def spare(card: int, line: int) -> int:
        return PAGE_WIDTH - Grid(panel, row, Rooms(card, line)).width

    name_room = max(_need(it, row) for it in panel.cards)
    lines = range(NARROWEST_LINE, max(LINE_TO_WRITE_ON, name_room) + 1)
    fitting = bisect_right(lines, 0, key=lambda line: -spare(name_room, line))
    line = lines[max(fitting - 1, 0)]
    with_teams = max(width(it.text, NAME) + PAD + width(it.aside, SMALL) for it in panel.cards)
    card = min(max(name_room, with_teams), name_room + spare(name_room, line))
    return Grid(panel, row, Rooms(max(card, min(name_room, CARD_TO_WRITE_ON)), line))


def _need(card: Card, row: int) -> int:
    if card.is_blank:
        return CARD_TO_WRITE_ON
    lines = in_two_lines(card.text, NAME) if row >= TWO_LINE_ROW else [card.text]
    return max(width(it, NAME) for it in lines)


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
    for band in _bands(scene):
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


def _bands(scene: Scene) -> list[Window]:
    """Returns each side's rounds, in as few bands as fit a page's width, and as even as can be."""
    bands, whole = [], scene.whole()
    for side in TREES:
        matches = (index for index in whole if scene.tree_of(index) == side)
        rounds = [
            list(group) for _, group in groupby(matches, key=scene.lookahead.numbering.round_of)
        ]
        for left in range(-(-len(rounds) // MAX_COLUMNS), 0, -1):
            count = -(-len(rounds) // left)
            bands.append([index for round_ in rounds[:count] for index in round_])
            rounds = rounds[count:]
    return bands


def _trees(scene: Scene, band: Window) -> list[Window]:
    among = set(band)
    fed = {source for index in band for source in scene.feeders(index).values()}
    return [[root, *scene.leading_to(root, among)] for root in band if root not in fed]
