"""The answer to "whom could I face?"."""

from itertools import groupby, takewhile

from bot.text.fitting import elide, fits
from bot.text.phrases import Names, label, one_of, place_name, round_name, stage
from bot.text.wording import Wording
from core import Pairing
from core.answers import PathAnswer
from core.bracket import Format
from core.engine.double import Run
from core.engine.lookahead import Finish, Step

MAX_SHOWN = 4
MAX_WORTH_NAMING = 8  # In a draw, more possible opponents than this are only counted.


def path_reply(say: Wording, answer: PathAnswer, names: Names = None) -> str:
    player = label(say, answer.player, names)
    if answer.finish:
        return _finish_line(say, answer.finish, answer.bracket.format, names)
    steps, size = answer.steps, len(names or ()) or answer.bracket.size
    above = [say("path.heading", player=player, size=size)]
    if names and (next_match := answer.next_match):
        key = "now.play" if next_match.is_ready else "now.wait"
        above.insert(0, say(key, match=next_match.number, who=one_of(say, next_match.step, names)))
        steps = tuple(
            takewhile(lambda step: step.count <= MAX_WORTH_NAMING or step is next_match.step, steps)
        )
    ending = [_run_line(say, player, answer.run, names)] if answer.run else []

    # To fit one message, list fewer opponents a round; only then leave lines out.
    for shown in range(MAX_SHOWN, 0, -1):
        rounds = [_round_line(say, answer, step, shown, names) for step in steps]
        if fits(lines := [*above, *rounds, *ending]):
            return "\n".join(lines)
    lines, ends = [*above, *rounds], len(rounds) // 2
    while not fits(lines):
        ends -= 1
        lines = [*above, *elide(rounds, ends)]
    return "\n".join(lines)


def _finish_line(say: Wording, finish: Finish, format: Format, names: Names) -> str:
    player, place = label(say, finish.player, names), place_name(say, finish.place)
    if finish.place.number == 1:
        return say("post.champion", player=player)
    if finish.beaten_in:
        round_ = round_name(say, finish.beaten_in, format)
        return say("now.beaten", player=player, place=place, round=round_)
    return say(
        "now.withdrew" if finish.has_withdrawn else "now.finished", player=player, place=place
    )


def _round_line(say: Wording, answer: PathAnswer, step: Step, shown: int, names: Names) -> str:
    bracket = answer.bracket
    if not step.count:
        who = say("path.walkover" if step.is_walkover else "path.bye")
    elif step.count > 1 and bracket.pairing == Pairing.ADJACENT and not names:
        who = f"#{step.lowest[0]}–#{step.lowest[0] + step.count - 1}"
    else:
        who = ", ".join(label(say, rival, names) for rival in step.lowest[:shown])
        if step.count > shown:
            who = say("list.more_players", items=who, more=step.count - shown)
    line = say(f"path.{stage(step.round, bracket.format)}", round=step.round.number, who=who)
    if not step.drops_to:
        return line
    return say("path.drop", line=line, round=round_name(say, step.drops_to, bracket.format))


def _run_line(say: Wording, player: str, run: Run, names: Names) -> str:
    spells = []
    for won, matches in groupby(run.matches, key=lambda match: match.won):
        rivals = [match.opponent for match in matches]
        *others, last = (label(say, rival, names) for rival in rivals)
        if rivals[-1] in rivals[:-1]:
            last = say("run.again", who=last)
        who = say("list.and", items=", ".join(others), last=last) if others else last
        spells.append(say("run.beats" if won else "run.loses", who=who))
    return say("run.line", player=player, run=", ".join(spells), place=place_name(say, run.place))
