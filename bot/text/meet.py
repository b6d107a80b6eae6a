"""The answer to "when do we meet?", for numbered players and for named ones."""

from bot.text.fitting import elide
from bot.text.phrases import Names, label, out_line, round_name, stage
from bot.text.wording import Wording
from core.answers import MeetAnswer
from core.bracket import Pairing, Path
from core.double import OtherMeetings
from core.lookahead import Step
from core.matches import Round, Side

MAX_LENGTH = 900
MAX_WHOLE_ROUNDS = 20
MAX_STEPS, MAX_NAMED = 3, 2  # on the way to a meeting: the matches told, and the names in each


def meet_reply(say: Wording, answer: MeetAnswer, names: Names = None) -> str:
    bracket, round_ = answer.bracket, answer.round
    if not round_:
        return _never(say, answer, names)
    a, b = label(say, answer.a, names), label(say, answer.b, names)
    key = f"meet.{stage(round_, bracket.format)}"
    lines = [say(key, round=round_.number, rounds=round_.last, a=a, b=b)]

    if not names:
        lines.append(f"{a}: {_positions(say, answer.paths[0])}")
        lines.append(f"{b}: {_positions(say, answer.paths[1])}")
    elif any(answer.on_the_way):
        lines.append(_on_the_way(say, a, answer.on_the_way[0], names))
        lines.append(_on_the_way(say, b, answer.on_the_way[1], names))
    if answer.others:
        lines += _after_dropping(say, round_, answer.others)
        if not names or any(answer.on_the_way):
            lines += _projected(say, answer.others)
    if names:
        return "\n".join(lines)

    if bracket.pairing == Pairing.SEEDED:
        lines.append(say("meet.lines"))
    if answer.round_if_seeded:
        option = say.option("pairing", "seeded")
        lines.append(say("meet.if_seeded", round=answer.round_if_seeded, option=option))
    if len("\n".join(lines)) > MAX_LENGTH:  # twenty whole rounds of sixteen-digit numbers
        lines[0] = say("meet.brief", round=round_.number, rounds=round_.last)
    return "\n".join(lines)


def _never(say: Wording, answer: MeetAnswer, names: Names) -> str:
    bracket = answer.bracket
    if answer.eliminations:
        return "\n".join(out_line(say, it, bracket.format, names) for it in answer.eliminations)
    player = answer.b if answer.a in bracket else answer.a
    return say(f"never.{answer.reason}", player=label(say, player, names), size=bracket.size)


def _positions(say: Wording, path: Path) -> str:
    steps = list(map(str, path.positions))
    for round_ in path.byes:
        steps[round_ - 1] = say("meet.bye", position=steps[round_ - 1])
    return " → ".join(steps if len(steps) <= MAX_WHOLE_ROUNDS else elide(steps, ends=5))


def _on_the_way(say: Wording, player: str, steps: tuple[Step, ...], names: Names) -> str:
    if not steps:
        return say("way.straight", player=player)
    first, *later = (_one_of(say, step, names) for step in steps[:MAX_STEPS])
    parts = [say("way.next", player=player, who=first), *(say("way.then", who=it) for it in later)]
    if len(steps) > MAX_STEPS:
        parts.append(say("way.more", more=len(steps) - MAX_STEPS))
    return "; ".join(parts)


def _one_of(say: Wording, step: Step, names: Names) -> str:
    first, *others = (label(say, rival, names) for rival in step.lowest[:MAX_NAMED])
    if step.count > MAX_NAMED:
        return say("way.or_others", a=first, others=step.count - 1)
    return say("way.either", a=first, b=others[0]) if others else first


def _after_dropping(say: Wording, round_: Round, others: OtherMeetings) -> list[str]:
    if round_.side == Side.LOSERS:
        return []
    if round_.side == Side.FINAL:
        sooner = others.first or others.rematch
        return [say("meet.one_drops", round=sooner)] if sooner else []
    lines = [say("meet.both_drop", round=others.first)] if others.first else []
    return [
        *lines,
        say("meet.rematch" if others.rematch else "meet.no_rematch", round=others.rematch),
    ]


def _projected(say: Wording, others: OtherMeetings) -> list[str]:
    if others.projected is None:
        return []
    rounds = [round_name(say, round_) for round_ in others.projected]
    if len(rounds) > 1:
        return [say("meet.projected_twice", first=rounds[0], second=rounds[1])]
    return [say("meet.projected", round=rounds[0]) if rounds else say("meet.projected_never")]
