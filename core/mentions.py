"""The entrants that a chat message or a typed sentence lists, without the words around them."""

import re

from core.accounts import MENTION
from core.roster.lists import are_matches, is_match, split_mentions, unmarked
from core.roster.words import VERSUS

_JOINER = re.compile(rf"( (?:{'|'.join(map(re.escape, VERSUS))}|and) | ?[&/+] ?)", re.IGNORECASE)
_PAIR = re.compile(rf"{MENTION.pattern}[^\s<]* ?[&/+] ?{MENTION.pattern}")
_LABEL_OR_REMARK = re.compile(r"^[^<]*?(?::| [-–]) |\([^()<]*\)")
_BEFORE_A_NUMBER = re.compile(r" (?=\d{1,3}[.)] )")
_AND = re.compile(r"(?<![^\s,;>])and(?![^\s<])", re.IGNORECASE)
_LAST_MENTION = re.compile(rf"\s*({MENTION.pattern})[.!\s]*")


def mentioned_entrants(message: str) -> list[str]:
    """Returns each person once, unless this is a list of matches or pairs, which stay lines."""
    lines = [_plain(line) for line in message.splitlines() if MENTION.search(line)]
    joined = sum(is_match(line) or bool(_PAIR.match(line)) for line in lines)
    people = _each_person(message)
    is_each_once = len(people) == len(MENTION.findall(message))
    if joined < 2 or not (2 * joined > len(lines) or (is_each_once and are_matches(lines))):
        return people
    return [entrant for line in lines for entrant in _match_or_pair(line)]


def lines_without_mention(message: str) -> tuple[str, ...]:
    """In a list that is all on one line, each numbered item counts as a line."""
    items = (it.strip() for line in message.splitlines() for it in _BEFORE_A_NUMBER.split(line))
    plain = (item for item in items if not MENTION.search(item))
    return tuple(item for item in plain if any(map(str.isalnum, unmarked(item))))


def with_last_mentions_apart(text: str) -> str:
    """Takes the "and" out of `@Ann, @Bob and @Cy`, unless the list may be one of pairs."""
    before, *after = _AND.split(text)
    if len(after) != 1 or not (last := _LAST_MENTION.fullmatch(after[0])):
        return text
    pieces = (it.strip() for cell in re.split("[,;\n]", before) for it in split_mentions(cell))
    earlier = list(filter(None, pieces))
    names = (it for it in earlier if not MENTION.fullmatch(it))
    has_pairs = any(MENTION.search(name) or _JOINER.search(name) for name in names)
    follows_mention = earlier and MENTION.fullmatch(earlier[-1])
    return before + last[1] if follows_mention and not has_pairs else text


def unclear_entrants(names: list[str]) -> tuple[str, ...]:
    """Returns those that may be a sentence's last two names, its heading, or a joining word."""
    unclear = [name for name in names if _JOINER.fullmatch(f" {name} ") or _AND.match(name)]
    if [name for name in names if ": " in name] == names[:1]:
        unclear += names[:1]
    if [name for name in names if _AND.search(name)] == names[-1:]:
        unclear += names[-1:]
    return tuple(dict.fromkeys(unclear))


def _each_person(text: str) -> list[str]:
    return [f"<@{id_}>" for id_ in dict.fromkeys(MENTION.findall(text))]


def _plain(line: str) -> str:
    unstyled = line.replace("*", "").replace("🆚", " vs ").strip()
    return " ".join(_LABEL_OR_REMARK.sub("", unmarked(unstyled)).split())


def _match_or_pair(line: str) -> list[str]:
    """Words are a guest's name in `@Ann vs Gary`, but only a remark in `@Ann / EU`."""
    parts = _JOINER.split(line)
    kept: list[str] = []
    for joiner, side in zip(["", *parts[1::2]], parts[::2], strict=True):
        people = _each_person(side)
        if people[1:]:
            return _each_person(line)
        if people or (side and joiner.strip() not in ("/", "+")):
            kept += [joiner, *(people or [side])]
    return ["".join(kept[1:])]
