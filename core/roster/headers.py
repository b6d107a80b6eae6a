"""Finding a table's header row, and what each of its columns holds."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from core.players import caseless
from core.refusal import Refusal
from core.roster.cells import Row, rows

SEARCHED_ROWS, SEARCHED_TEXT = 20, 100_000
NAME_ROLES = {"tag", "name", "given", "username"}
# Matched against a whole header, without its case, spaces or punctuation.
_WORDS = {
    "tag": "(?:gamer)?tag|(?:nick|ingame|display)name|handle|alias|ign|닉네임|별명|게임아이디",
    "name": "(?:name|player|participant|entrant|competitor)s?|이름|성명|성함|선수명?|참가자명?",
    "given": "(?:first|given)name",
    "family": "(?:last|family|sur)name",
    "username": "(?:discord)?username|discord(?:name|tag)",
    "team": "team(?:name|orclub)?|(?:소속)?팀(?:명|이름)?",
    "club": "(?:club|clan)(?:name|orteam)?|소속|(?:소속)?(?:클럽|클랜|동호회)(?:명|이름)?",
    "seed": "seed(?:ing|number|no)?|시드(?:번호|순위)?",
    "contact": "e?mail(?:address)?|phone(?:number)?|이메일(?:주소)?|연락처|전화번호",
}
_BEFORE = (
    "whats|whatis|please|enter|your|players?|participant|entrant|full|real|phase|선수|참가자|게임"
)
_AFTER = "명단|목록|list|[을를]?(?:입력|적어|써)(?:해?주세요|하세요)"
_ROLES = re.compile(
    f"(?:{_BEFORE}){{0,4}}"
    f"(?:{'|'.join(f'(?P<{role}>{words})' for role, words in _WORDS.items())})(?:{_AFTER})?"
)


@dataclass(frozen=True)
class Header:
    row: Row
    above: tuple[Row, ...]
    delimiter: str
    roles: list[str | None]

    @property
    def known(self) -> int:
        return sum(role is not None for role in self.roles)

    def column(self, role: str) -> int | None:
        columns = [index for index, found in enumerate(self.roles) if found == role]
        if len(columns) > 1:
            first, second = columns[0] + 1, columns[1] + 1
            raise Refusal("twin_columns", line=self.row.line, first=first, second=second)
        return columns[0] if columns else None


def find_header(text: str, delimiters: str) -> Header | None:
    """The early row with the most known headers, or None for a plain list."""
    candidates = [it for delimiter in delimiters for it in _candidates(text, delimiter)]
    if not candidates:
        return None
    header = max(candidates, key=_likelihood)
    if not NAME_ROLES.intersection(header.roles):
        if header.known == 1 and header.above:  # only a player with a name such as "Seed"
            return None
        raise Refusal("no_name_column", line=header.row.line)
    if not _only_titles_above(header):
        raise Refusal("header_or_player", line=header.row.line)
    return header


def _likelihood(header: Header) -> tuple[int, ...]:
    # A title may itself be a known word, such as "Players".
    under_a_title = len(header.above) == 1 and _only_titles_above(header)
    return header.known, len(header.row.filled), under_a_title, len(header.row.cells)


def _only_titles_above(header: Header) -> bool:
    """Rows above a header are dropped, so they must not look like players."""
    above, width = header.above, len(header.row.filled)
    if not above:
        return True
    set_apart = above[-1].line < header.row.line - 1
    if width == 1:
        return set_apart and len(above) == 1
    full_rows = sum(len(row.filled) >= width for row in above)
    return set_apart or full_rows < min(header.known, 2)


def _candidates(text: str, delimiter: str) -> Iterator[Header]:
    above: tuple[Row, ...] = ()
    with suppress(Refusal):  # quotes look stray under the wrong delimiter
        for row in islice(rows(text[:SEARCHED_TEXT], delimiter), SEARCHED_ROWS):
            header = Header(row, above, delimiter, [_role(cell) for cell in row.cells])
            if header.known:
                yield header
            above += (row,)


def _role(cell: str) -> str | None:
    without_notes = re.sub(r"\([^()]*[^\W\d]{2}[^()]*\)", "", caseless(cell[:200]))
    for alternative in without_notes.split("/"):
        if match := _ROLES.fullmatch(re.sub(r"[\s_.:?*'’-]", "", alternative)):
            return match.lastgroup
    return None
