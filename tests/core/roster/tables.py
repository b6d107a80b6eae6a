"""Clean tables of players, pairs and teams, and the small ways in which people alter them."""

from dataclasses import dataclass, field

PEOPLE = [f"{it} {last}" for last in ("Berg", "Roth") for it in ("Ida", "Max", "Una", "Zed", "Al")]
PARTNERS = [f"{it} {last}" for last in ("Pike", "Moor") for it in ("Bo", "Cy", "Di", "Ed", "Fay")]
TEAMS = ["Owls", "Foxes", "Elks", "Rams", "Bats", "Hares", "Wrens", "Newts", "Moles", "Voles"]
CELLS = {
    "No": lambda at: str(at + 1),
    "Timestamp": lambda at: f"2026/03/{at + 1:02} 10:00:00",
    "Paid": lambda at: "yn"[at % 2],
    "Home town": lambda at: f"{TEAMS[at]}ford",
    "Anything we should know?": lambda at: f"secret {at}",
    "Gamertag": lambda at: f"x{TEAMS[at]}x",
    "Partner": PARTNERS.__getitem__,
    "Player 2": PARTNERS.__getitem__,
    **dict.fromkeys(["Name", "Full name", "Player 1", "Captain"], PEOPLE.__getitem__),
    **dict.fromkeys(["Team", "Team Name", "Club"], TEAMS.__getitem__),
}
# Each is a header, and the columns that make up an entrant's name.
KINDS = [
    ("No,Name,Club,Paid", ["Name"]),
    ("Name,Paid", ["Name"]),
    ("Timestamp,Full name,Gamertag", ["Gamertag"]),
    ("Name,Partner,Club", ["Name", "Partner"]),
    ("No,Player 1,Player 2", ["Player 1", "Player 2"]),
    ("Timestamp,Team Name,Captain,Anything we should know?", ["Team Name"]),
    ("Team,Captain,Home town", ["Team"]),
    ("Team Name,Home town", ["Team Name"]),
    ("Team,Home town", ["Team"]),
    ("Team Name,Player 1,Player 2", ["Team Name"]),
]


@dataclass
class Table:
    header: list[str]
    naming: list[str]
    rows: list[dict[str, str]]
    above: list[list[str]] = field(default_factory=list)
    upper_header: list[str] | None = None
    is_unclear: bool = False  # Only then may the reader ask which row is the header.

    @property
    def names(self):
        """Returns each row's entrant, or "" where the row has none."""
        return [self._name(row) for row in self.rows]

    def _name(self, row):
        name = row[self.naming[0]] and " / ".join(row[column] for column in self.naming)
        return name or row.get("Full name", "")

    @property
    def header_line(self):
        return len(self.above) + bool(self.upper_header) + 1

    @property
    def text(self):
        header = [*filter(None, [self.upper_header]), self.header]
        rows = [*self.above, *header, *(row.values() for row in self.rows)]
        return "\n".join(map(",".join, rows))


def clean(kind, size):
    header = kind[0].split(",")
    return Table(header, kind[1], [{it: CELLS[it](at) for it in header} for at in range(size)])


def unchanged(table, at):
    pass


def details_set_apart(table, at):
    details = ["Event:", "Spring Cup", "Date:", "12 May"][at % 2 :]
    table.above = [details[: len(table.header)], []]


def details_just_above(table, at):
    if table.header == ["Team", "Home town"]:  # That would look just like a form's answer "Team".
        return
    table.above = [["Spring Cup", "12 May", "Hall B", "Free entry"]] * (1 + at % 2)
    table.is_unclear = True


def header_of_two_rows(table, at):
    """A workbook repeats the cells that are merged down, under a heading that is merged across."""
    table.upper_header = [*table.header, "Days", ""]
    table.header = [*table.header, "Saturday", "Sunday"]
    for row in table.rows:
        row |= {"Saturday": "1", "Sunday": ""}


def form_sent_twice(table, at):
    again = {"Timestamp": "2026/03/28 10:00:00", "Anything we should know?": "secret again"}
    table.rows.append({column: again.get(column, it) for column, it in table.rows[at].items()})


def partner_signed_up_too(table, at):
    row = dict(table.rows[at])
    row |= dict(zip(table.naming, [row[it] for it in reversed(table.naming)], strict=True))
    table.rows.append(row | {"Club": "Larks"} if table.naming[1:] and "Club" in row else row)


def namesake(table, at):
    if table.header != ["Team", "Home town"]:  # That would look just like `Team,Driver`.
        table.rows[at] |= {column: table.rows[at - 1][column] for column in table.naming}


def blank_cell(table, at):
    table.rows[at][table.naming[0]] = ""


ABOVE = [unchanged, details_set_apart, details_just_above, header_of_two_rows]
AMONG = [unchanged, form_sent_twice, partner_signed_up_too, namesake, blank_cell]
