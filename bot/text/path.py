"""The answer to "whom could I face?"."""

from itertools import groupby

from bot.text.fitting import elide, fits
from bot.text.phrases import Names, label, out_line, round_name, stage
from bot.text.wording import Wording
from core import Pairing
from core.answers import PathAnswer
from core.double import Run
from core.lookahead import Step

MAX_SHOWN = 4


def path_reply(say: Wording, answer: PathAnswer, names: Names = None) -> str:
    player = label(say, answer.player, names)
    if answer.elimination:
        return out_line(say, answer.elimination, answer.bracket.format, names)
    if not answer.steps:
        return say("post.champion", player=player)
    heading = say("path.heading", player=player, size=len(names or ()) or answer.bracket.size)
    ending = [_run_line(say, player, answer.run, names)] if answer.run else []

    # To fit one message, list fewer opponents a round; only then leave lines out.
    for shown in range(MAX_SHOWN, 0, -1):
        rounds = [_round_line(say, answer, step, shown, names) for step in answer.steps]
        if fits(lines := [heading, *rounds, *ending]):
            return "\n".join(lines)
    lines, ends = [heading, *rounds], len(rounds) // 2
    while not fits(lines):
        ends -= 1
        lines = [heading, *elide(rounds, ends)]
    return "\n".join(lines)


def _round_line(say: Wording, answer: PathAnswer, step: Step, shown: int, names: Names) -> str:
    bracket = answer.bracket
    if not step.count:
        who = say("path.bye")
    elif step.count > 1 and bracket.pairing == Pairing.ADJACENT and not names:
        who = f"#{step.lowest[0]}–#{step.lowest[0] + step.count - 1}"
    else:
        who = ", ".join(label(say, rival, names) for rival in step.lowest[:shown])
        if step.count > shown:
            who = say("list.more_players", items=who, more=step.count - shown)
    line = say(f"path.{stage(step.round, bracket.format)}", round=step.round.number, who=who)
    return (
        say("path.drop", line=line, round=round_name(say, step.drops_to)) if step.drops_to else line
    )


def _run_line(say: Wording, player: str, run: Run, names: Names) -> str:
    spells = []
    for won, matches in groupby(run.matches, key=lambda match: match.won):
        rivals = [match.opponent for match in matches]
        *others, last = (label(say, rival, names) for rival in rivals)
        if rivals[-1] in rivals[:-1]:
            last = say("run.again", who=last)
        who = say("list.and", items=", ".join(others), last=last) if others else last
        spells.append(say("run.beats" if won else "run.loses", who=who))
    place = say(f"ordinal.{_ordinal_kind(run.place)}", number=run.place)
    key = "run.joint" if run.joint else "run.alone"
    return say(key, player=player, run=", ".join(spells), place=place)


def _ordinal_kind(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return "other"
    return {1: "one", 2: "two", 3: "three"}.get(number % 10, "other")
