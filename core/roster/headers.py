"""Finding a table's header row, and what each of its words means."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, islice, zip_longest
from typing import NamedTuple

from core.players import unaccented
from core.refusal import Refusal
from core.roster.cells import EXAMINED_LENGTH, kind_of
from core.roster.lists import MARKER
from core.roster.rows import Row, rows
from core.roster.words import NAME_LIKE, TEAM_NAME, WORDS

SEARCHED_ROWS, SEARCHED_TEXT, COMPARED_CELLS = 20, 100_000, 50
_ONLY_ANSWERS = ("date", "timestamp", "contact")  # No such cell heads a column of its own kind.
PERSON = {"tag", "name", "given", "username"}
GROUP = {"team", "club", "school", "groups"}
# Other columns are at most suggested.
APPLIED = PERSON | {"family", "partner", "team", "club", "seed"}
MEMBER = {"first_member", "second_member", "member"}
_NOT_ONE_PLAYER = MEMBER | GROUP | {"partner"}
_QUESTION_NUMBER = re.compile(r"^q?\d{1,3}[.):] *(?=\D)")
_LINK = re.compile(r"[^\s()]*\w\w\.[a-z]{2,}/[^\s()]*")
_NOTE = re.compile(r"\([^()]*[^\W\d]{2}[^()]*\)")


class Word(NamedTuple):
    meaning: str
    language: str
    is_name_like: bool = False


def header_key(cell: str) -> str:
    """Returns what is left to compare when a header's case, numbering and punctuation go."""
    unnumbered = _QUESTION_NUMBER.sub("", unaccented(cell[:EXAMINED_LENGTH]))
    return re.sub(r"[\s_.,:?*'’-]", "", unnumbered)


def is_team_name(cell: str) -> bool:
    return any(word in header_key(cell) for word in TEAM_NAME.split())


def _any_of(meaning: str) -> str:
    words = (word for block in WORDS.values() for word in block.get(meaning, "").split())
    return "|".join(map(header_key, words))


# Of two languages that share a word, the earlier has it.
_WORDS = {
    header_key(word): Word(meaning, language, header_key(word) in NAME_LIKE)
    for language, block in reversed(WORDS.items())
    for meaning, words in block.items()
    if meaning not in ("before", "after")
    for word in words.split()
}
_HEADER = f"(?:{_any_of('before')}){{0,4}}?({'|'.join(_WORDS)})(?:{_any_of('after')}){{0,4}}"


def word_in(cell: str) -> Word | None:
    """Returns the known word in a header. Of "Country / Club", it prefers one that is applied."""
    return _cached_word_in(cell[:EXAMINED_LENGTH])  # The cache must not keep a long cell.


@lru_cache(maxsize=256)
def _cached_word_in(cell: str) -> Word | None:
    unlinked = _LINK.sub("", cell) if "/" in cell else cell
    matches = (re.fullmatch(_HEADER, it) for it in _NOTE.sub("", header_key(unlinked)).split("/"))
    words = [_WORDS[match[1]] for match in matches if match]
    return min(words, key=lambda word: word.meaning not in APPLIED, default=None)


@dataclass(frozen=True)
class Header:
    row: Row
    above: tuple[Row, ...]
    below: tuple[Row, ...]  # These are only the first few.
    delimiter: str
    words: list[Word]
    is_named: bool  # The organiser asked for one of its columns by name.
    height: int = 1  # A header of two rows is joined into `row`.

    def has(self, meanings: Collection[str]) -> bool:
        return any(word.meaning in meanings for word in self.words)

    @property
    def is_set_apart(self) -> bool:
        return bool(self.above) and self.above[-1].line < self.row.line - 1

    @property
    def rival(self) -> "Header | None":
        """Returns the first row above that has as many different cells, and so is no title.

        A form's questions are seldom known words, while answers such as "No" or "Team" are.
        """
        if len(self.row.cells) == 1 or self.is_named:
            return None
        cells = len(set(self.row.filled))
        width = cells - 1 if cells > 3 else max(cells, 2)  # A wide header may have a blank cell.
        for index, row in enumerate(self.above):
            if len(set(row.filled)) >= width and not self._takes_for_details(row):
                above, words = self.above[:index], _words_in(row)
                return replace(self, row=row, above=above, words=words, height=1)
        return None

    def _takes_for_details(self, above: Row) -> bool:
        """An event's details, such as `Date:,12 May`, are set apart from a clear header."""
        if not self.is_set_apart:
            return False
        if len(self.words) == len(self.row.filled) > 1:
            return True
        is_clear = self.has(PERSON | MEMBER) or bool(word_in(self.row.filled[0]))
        has_labels = above.filled[0].endswith(":") and not above.filled[1].endswith(":")
        return is_clear and (has_labels or len(_words_in(above)) < len(self.words))

    @property
    def is_under_titles(self) -> bool:
        """Rows above a header are left out, so they must not look like players."""
        if not self.above:
            return True
        if self.rival:
            return False
        width = len(self.row.filled)
        if width == 1:
            return self.is_set_apart and len(self.above) == 1
        full_rows = sum(len(row.filled) >= width for row in self.above)
        return self.is_set_apart or full_rows < min(len(self.words) + self.is_named, 2)


class _Rank(NamedTuple):
    """Candidate rows are compared by these fields in order, and the highest is the header."""

    is_named: bool
    names_a_person_unrivalled: bool
    names_a_person: bool
    known_words: int
    filled_cells: int
    is_under_one_title: bool  # The title may itself be a known word, such as "Players".
    cells: int


def find_header(lines: list[str], delimiters: str, asked: Collection[str]) -> Header | None:
    """Returns the likeliest early row, if any. `asked` has the keys of the typed headers."""
    lengths = accumulate(map(len, lines))
    early = [line for line, total in zip(lines, lengths, strict=True) if total <= SEARCHED_TEXT]
    splits = [it for delimiter in delimiters for it in _early_rows(early, delimiter, asked)]
    # Split at another delimiter, an answer such as "Solo;Team" would seem to stand under titles.
    rivalled = {it.row.line for it in splits if it.rival}
    candidates = (it for it in splits if it.rival or it.is_named or it.row.line not in rivalled)
    return max(filter(_is_believable, candidates), key=_rank, default=None)


def _early_rows(lines: list[str], delimiter: str, asked: Collection[str]) -> Iterator[Header]:
    early: list[Row] = []
    with suppress(Refusal):  # Quotes look stray under the wrong delimiter.
        early.extend(islice(rows(lines, delimiter), SEARCHED_ROWS + 1))
    index = 0
    while index < min(len(early), SEARCHED_ROWS):
        joined = _header_of_two_rows(*early[index:])
        row, height = (joined, 2) if joined else (early[index], 1)
        is_named = bool(asked) and any(header_key(cell) in asked for cell in row.filled)
        above, below = tuple(early[:index]), tuple(early[index + height :])
        yield Header(row, above, below, delimiter, _words_in(row), is_named, height)
        index += height


def _header_of_two_rows(upper: Row, lower: Row | None = None, *below: Row) -> Row | None:
    """Joins two rows if their cells seem merged in two places, down or across.

    Under a cell that is merged down, a workbook repeats it and a CSV file has a blank.
    """
    if not lower:
        return None
    pairs = list(zip_longest(upper.cells, lower.cells, fillvalue=""))
    is_merged_across = any(bottom and not top for top, bottom in pairs)
    # A blank is also what a title has beside it, or a player who left a question out.
    blanks_count = is_merged_across and _are_both_headers(upper, lower)
    merged_down = [
        (index, top)
        for index, (top, bottom) in enumerate(pairs[:COMPARED_CELLS])
        if (bottom == top or (blanks_count and not bottom)) and word_in(top)
    ]
    are_answers = any(row.cell(index) == top for index, top in merged_down for row in below)
    if len(merged_down) + is_merged_across < 2 or are_answers:
        return None
    return Row(upper.line, list(_headings(pairs)))


def _are_both_headers(upper: Row, lower: Row) -> bool:
    sure_words = [word for word in _words_in(lower) if not word.is_name_like]
    return len(sure_words) == len(lower.filled) > 1 and len(_words_in(upper)) > 1


def _headings(pairs: list[tuple[str, str]]) -> Iterator[str]:
    """Only the first group with a "Name" has the players. A later one may be of their parents."""
    group, group_with_names = "", None
    for top, bottom in pairs:
        group, cell = top[:EXAMINED_LENGTH] or group, bottom or top
        word, whose = word_in(cell), word_in(group)
        if not word or word.meaning not in PERSON | {"family"}:
            yield cell
        elif word.meaning == "name" and whose and whose.meaning in _NOT_ONE_PLAYER:
            yield group  # "Name" under "Player 2" is the partner.
        elif top == cell or group_with_names in (None, group):
            group_with_names = group_with_names or group
            yield cell
        else:
            yield f"{group} {cell}"
        if top == cell:  # A cell that is merged down heads no group.
            group = ""


def _words_in(row: Row) -> list[Word]:
    return [word for cell in row.filled if (word := word_in(cell))]


def _is_believable(header: Header) -> bool:
    """Players go by names such as "Seed", "Elo" and "Player 1", so one word may prove nothing."""
    filled = header.row.filled
    if header.is_named:
        return True
    if not header.words or _is_somebodys_answers(header):
        return False
    if not header.below:  # A lone row may be a whole list on one line.
        known = sum(not word.is_name_like for word in header.words)
        return header.has(PERSON | GROUP) and known >= min(len(filled), 2) and not header.above
    if len(header.words) > 1:
        return header.has(APPLIED | MEMBER) or header.is_under_titles
    if header.words[0].is_name_like or (len(filled) == 1 and MARKER.match(filled[0])):
        return False
    names_people = header.has(PERSON) and header.words[0].language in ("en", "ko")
    if names_people or (header.rival and any(map(is_team_name, filled))):
        return True  # Among players, the sheet then refuses rather than guess.
    if not header.is_under_titles or any(kind_of(cell) != "text" for cell in filled):
        return False
    return header.has(PERSON | GROUP) if len(filled) == 1 else not header.has(MEMBER)


def _is_somebodys_answers(header: Header) -> bool:
    """Says whether a row with known words is nonetheless like the rows below it."""
    cells = header.row.cells[:COMPARED_CELLS]
    others = [row for row in header.below if row.cells != header.row.cells]
    columns = [(cell, [row.cell(index) for row in others]) for index, cell in enumerate(cells)]
    for cell, below in columns:
        if (kind := kind_of(cell)) in _ONLY_ANSWERS and kind in map(kind_of, below[:1]):
            return True
    are_repeated = [cell in below for cell, below in columns if word_in(cell)]
    return bool(are_repeated) and all(are_repeated)


def _rank(header: Header) -> _Rank:
    return _Rank(
        header.is_named,
        header.has(PERSON) and not header.rival,
        header.has(PERSON),
        len(header.words),
        len(header.row.filled),
        len(header.above) == 1 and header.is_under_titles,
        len(header.row.cells),
    )
