"""The entrants that a chat message mentions, without the words around them."""

import re

from core.accounts import MENTION
from core.roster.lists import MARKER
from core.roster.words import VERSUS

_JOINER = re.compile(rf" ?[&/+] ?| (?:{'|'.join(map(re.escape, VERSUS))}) ", re.IGNORECASE)


def mentioned_entrants(message: str) -> list[str]:
    """Returns each person once, unless most lines are matches or pairs, which stay lines."""
    lines = [line.strip() for line in message.splitlines() if MENTION.search(line)]
    joined = [_match_or_pair(line) for line in lines]
    if sum(map(bool, joined)) <= max(len(lines) / 2, 1):
        return _each_person(message)
    groups = ([it] if it else _each_person(line) for it, line in zip(joined, lines, strict=True))
    return [entrant for group in groups for entrant in group]


def lines_without_mention(message: str) -> tuple[str, ...]:
    lines = (line.strip() for line in message.splitlines() if not MENTION.search(line))
    return tuple(line for line in lines if any(map(str.isalnum, MARKER.sub("", line, count=1))))


def _each_person(text: str) -> list[str]:
    return [f"<@{id_}>" for id_ in dict.fromkeys(MENTION.findall(text))]


def _match_or_pair(line: str) -> str | None:
    """Drops a number, a label or a remark. In `@Ann vs Gary`, the words are a name, and stay."""
    line = line[marker.end() :] if (marker := MARKER.match(line)) else line
    before, *between, after = MENTION.split(line)[::2]
    is_name_before = any(it.end() == len(before) for it in _JOINER.finditer(before))
    is_name_after = bool(_JOINER.match(after))
    is_sentence = before and not (is_name_before or before.rstrip(" *").endswith(":"))
    are_joined = all(map(_JOINER.fullmatch, between))
    if is_sentence or not (are_joined and (between or is_name_before or is_name_after)):
        return None
    line = line if is_name_before else line.removeprefix(before)
    return line if is_name_after else line.removesuffix(after)
