"""Reading a user's file or text as a roster or as a saved draw."""

from dataclasses import dataclass, field, replace

from bot.files.workbook import is_workbook, read_workbook
from core import Refusal
from core.decoding import decode
from core.draw import Draw
from core.draw.record import MAX_RECORD_BYTES, check_record_size, is_record, read_record
from core.roster.choosing import Values, could_choose_rows, values_of, with_only
from core.roster.columns import (
    Choice,
    Role,
    Roles,
    account_columns,
    assign_roles,
    find_column,
    suggestions,
    unused,
)
from core.roster.headers import header_key
from core.roster.reader import Roster, read_sheet
from core.roster.rows import DELIMITERS
from core.roster.sheet import Column, Doubt, Sheet
from core.roster.structure import check_size, open_sheet
from core.roster.words import TAG_LIKE

RECORD_EXTENSIONS = (".bracket", ".json")
MAX_KEPT = 4000  # A form cannot hold more characters than this.
# Taking the names from the wrong column ends in one of these refusals.
_WRONG_NAME_COLUMN = ("too_few_players", "duplicate_name", "repeated_names")


@dataclass
class ReadResult:
    """This holds all that was learned of a file, so that a preview can help to cure a refusal."""

    text: str | None = None  # The text is kept only if it is short.
    sheet_names: tuple[str, ...] = ()  # A workbook's sheet that was read comes first.
    code_page: str | None = None  # This is None for Unicode.
    sheet: Sheet | None = None  # Its rows are dropped to save memory.
    roles: Roles = field(default_factory=dict)
    suggestions: dict[Role, Column] = field(default_factory=dict)
    account_columns: list[Column] = field(default_factory=list)  # It uses these once online.
    only: list[tuple[Column, str]] = field(default_factory=list)
    left_out: Values = field(default_factory=dict)  # The rows that were not chosen had these.
    categories: list[Column] = field(default_factory=list)  # These columns could choose rows.
    values: Values = field(default_factory=dict)  # This has only the listed column, if any.
    doubts: list[Doubt] = field(default_factory=list)
    entrants: Roster | Draw | None = None
    refusal: Refusal | None = None

    def roster_or_draw(self) -> Roster | Draw:
        if self.refusal:
            raise self.refusal
        assert self.entrants
        return self.entrants

    @property
    def has_repeats(self) -> bool:
        """Says whether all that is wrong is repeated names, which editing the players can mend."""
        return isinstance(self.entrants, Roster) and bool(self.entrants.repeats)

    def refuse(self, refusal: Refusal) -> None:
        refusal.drop_frames()
        self.refusal = refusal


def check_file_size(filename: str, size: int) -> None:
    """Refuses a file before it is fetched, if it is too large even for a saved draw."""
    if size > MAX_RECORD_BYTES:
        (check_record_size if filename.lower().endswith(RECORD_EXTENSIONS) else check_size)(size)


def open_file(content: bytes | str, filename: str, choice: Choice) -> ReadResult:
    """Tells a saved draw by its content, or by its file name if it is too damaged for that."""
    reading, is_named_so = ReadResult(), filename.lower().endswith(RECORD_EXTENSIONS)
    try:
        if isinstance(content, bytes) and (is_record(content) or is_named_so):
            reading.entrants = read_record(content)
        else:
            _read(reading, _text(reading, content, choice), choice)
    except Refusal as refusal:
        reading.refuse(refusal)
    return reading


def _text(reading: ReadResult, content: bytes | str, choice: Choice) -> str:
    check_size(len(content))
    if isinstance(content, str):
        return content
    if is_workbook(content):
        text, reading.sheet_names, has_hidden_rows = read_workbook(content, choice.sheet)
        if has_hidden_rows:
            reading.doubts.append(Doubt("hidden_rows"))
        if reading.sheet_names[1:] and not choice.sheet:
            reading.doubts.append(Doubt("other_sheets", reading.sheet_names[1:]))
        return text
    if choice.sheet:
        raise Refusal("not_a_workbook")
    reading.code_page = choice.encoding
    text, guess = decode(content, choice.encoding, choice.locale)
    if guess:
        reading.code_page = guess
        reading.doubts.append(Doubt("code_page", (guess,)))
    return text


def _read(reading: ReadResult, text: str, choice: Choice) -> None:
    reading.text = text if len(text) < MAX_KEPT else None
    delimiters = "\t" if reading.sheet_names else DELIMITERS
    sheet = open_sheet(text, choice.has_header, choice.header_keys, delimiters, choice.header_line)
    reading.sheet = replace(sheet, lines=[])
    is_guessed = choice.has_header is None and not choice.header_keys
    header = sheet.columns[0].header if sheet.is_list else ""
    if is_guessed and header_key(header) in TAG_LIKE and not header.endswith(":"):
        reading.doubts.append(Doubt("header_or_tag", (header,)))
    try:
        reading.roles = assign_roles(sheet, choice)
        reading.suggestions = suggestions(sheet, reading.roles)
        reading.account_columns = account_columns(sheet, choice, reading.roles)
        if choice.only and sheet.is_list:
            raise Refusal("not_a_table")
        reading.only = [(find_column(sheet, column), value) for column, value in choice.only]
        wanted, reading.left_out = with_only(sheet, reading.only)
        reading.categories = could_choose_rows(sheet, unused(sheet, reading.roles))
        listed = [it for it in sheet.columns if str(it.number) == choice.listed_column]
        reading.values = {column: values_of(sheet, column) for column in listed}
        reading.entrants = roster = read_sheet(wanted, reading.roles, choice.trusts_matches)
        reading.doubts += roster.doubts
        if roster.repeats:
            raise roster.repeats
    except Refusal as refusal:
        if refusal.code in _WRONG_NAME_COLUMN and sheet.columns[1:]:
            refusal.also += _likely_causes(reading)
        raise
    finally:
        for column in sheet.columns:
            del column.sample[1:]  # A preview is kept for long, and shows one example.


def _likely_causes(reading: ReadResult) -> list[Refusal]:
    labels = tuple((it.number, it.header) for it in reading.roles[Role.NAME][0])
    causes = [Refusal("names_from", labels=labels)]
    if reading.has_repeats and reading.categories:
        causes.append(Refusal("several_events"))
    return causes
