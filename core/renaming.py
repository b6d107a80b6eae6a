"""Reads `old > new`, which gives a player another name or an account wherever it is typed."""

import re

from core.accounts import MARKS, MAX_ACCOUNTS, MENTION, Account, marked_accounts, usernames_in
from core.players import MAX_NAME
from core.refusal import Refusal

_BECOMES = re.compile(rf"{MENTION.pattern}|(?P<becomes>[-=]?>|[=→])")  # A mention has a ">" too.


def old_and_new_names(line: str) -> list[tuple[str, str]]:
    """Returns each way to cut a line such as "Ida > Ida Berg" in two."""
    signs = (it for it in _BECOMES.finditer(line[: 4 * MAX_NAME]) if it["becomes"])
    cuts = ((line[: sign.start()].strip(), line[sign.end() :].strip()) for sign in signs)
    return [(old, new) for old, new in cuts if old and new]


def link_apart(line: str) -> tuple[str, str]:
    """Cuts "Ida > @ida_b" into the name and the accounts. Any other line has "" for those."""
    for old, new in old_and_new_names(line) if "@" in line else ():
        if new.startswith(MARKS):
            return old, as_accounts(new)
    return line, ""


def accounts_after_signs(text: str) -> list[Account]:
    """Returns every account that a line of the text gives as `Ida > @ida_b` does."""
    cuts = (cut for line in text.splitlines() for cut in old_and_new_names(line)[:1])
    given = "\n".join(new for _, new in cuts)
    return [*usernames_in(given), *map(int, MENTION.findall(given))]


def as_accounts(text: str) -> str:
    """Refuses text such as "@ann#1234", which was meant as an account and is none."""
    if not (accounts := marked_accounts(text)):
        raise Refusal("not_an_account", text=text)
    if len(accounts) > MAX_ACCOUNTS:
        raise Refusal("too_many_accounts", limit=MAX_ACCOUNTS)
    return text
