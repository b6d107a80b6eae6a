"""Sharing a whole bracket out over sheets of paper."""

from itertools import groupby

from bot.picture.grid import HEADING, PAD, PANEL_TITLE, ROW
from bot.picture.layout import TREES
from bot.picture.painter import GAP, MARGIN, SUMMARY_HEIGHT, TITLE_HEIGHT
from bot.picture.pdf import MAX_SIZE
from bot.picture.scene import Scene, Window

MAX_COLUMNS = 5  # Five rounds hold 32 players, each with room to write a name.
PAGE_ROOM = MAX_SIZE[1] - 2 * MARGIN - TITLE_HEIGHT - SUMMARY_HEIGHT
PANEL_HEIGHT = PANEL_TITLE + 2 * HEADING + 2 * PAD + GAP  # A panel needs this besides its rows.


def pages(scene: Scene) -> list[list[Window]]:
    """Returns each page's panels. A tree is cut only between bands of rounds."""
    sheets: list[list[Window]] = [[]]
    room = PAGE_ROOM
    for band in _bands(scene):
        trees, panel = _trees(scene, band), Window()
        if sheets[-1] and PANEL_HEIGHT + (len(band) + len(trees)) * ROW > room:
            room = 0  # A band that needs another page starts on one.
        for tree in trees:
            height = (len(tree) + 1) * ROW
            if height + (0 if panel else PANEL_HEIGHT) > room:
                sheets.append([])
                panel, room = [], PAGE_ROOM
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
