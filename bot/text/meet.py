"""The answer to "when do we meet?", for numbered players and for named ones."""

from bot.text import Names, elide, label, out_line, round_name, stage
from bot.text.wording import Wording
from core import Pairing
from core.bracket import Format, Path
from core.double import OtherMeetings
from core.draw import Draw
from core.draw.questions import Encounter
from core.matches import Round, Side
from core.meeting import Solution
from core.outlook import Step

MAX_LENGTH = 900
MAX_WHOLE_ROUNDS = 20
MAX_STEPS, MAX_NAMED = 3, 2  # on the way to a meeting: the matches told, and the names in each


def meet_reply(say: Wording, solution: Solution) -> str:
    bracket, meeting = solution.bracket, solution.meeting
    if meeting.reason:
        player = solution.b if solution.a in bracket else solution.a
        return say(f"never.{meeting.reason}", player=label(say, player), size=bracket.size)

    a, b = label(say, solution.a), label(say, solution.b)
    round_ = Round(Side.WINNERS, meeting.round, meeting.rounds)
    lines = [
        _headline(say, round_, bracket.format, a, b),
        f"{a}: {_positions(say, meeting.paths[0])}",
        f"{b}: {_positions(say, meeting.paths[1])}",
    ]
    if solution.others:
        lines += _after_dropping(say, solution.others)
        lines += _projected(say, solution.others)
    if bracket.pairing == Pairing.SEEDED:
        lines.append(say("meet.lines"))
    if solution.round_if_seeded:
        option = say.option("pairing", "seeded")
        lines.append(say("meet.if_seeded", round=solution.round_if_seeded, option=option))
    if len("\n".join(lines)) > MAX_LENGTH:  # twenty whole rounds of sixteen-digit numbers
        lines[0] = say("meet.brief", round=meeting.round, rounds=meeting.rounds)
    return "\n".join(lines)


def encounter_reply(say: Wording, draw: Draw, encounter: Encounter) -> str:
    names = draw.event.players
    a, b = label(say, encounter.a, names), label(say, encounter.b, names)
    if encounter.exits:
        return "\n".join(out_line(say, exit_, draw.format, names) for exit_ in encounter.exits)
    if not encounter.round:
        return say("never.same_player", player=a)

    lines = [_headline(say, encounter.round, draw.format, a, b)]
    if any(encounter.on_the_way):
        for player, steps in zip((a, b), encounter.on_the_way, strict=True):
            lines.append(_on_the_way(say, player, steps, names))
    if others := encounter.others:
        if encounter.round.side == Side.WINNERS:
            lines += _after_dropping(say, others)
        elif encounter.round.side == Side.FINAL and (sooner := others.first or others.rematch):
            lines.append(say("meet.one_drops", round=sooner))
        if not draw.lot and any(encounter.on_the_way):  # a lot's seeds say nothing of strength
            lines += _projected(say, others)
    return "\n".join(lines)


def _headline(say: Wording, round_: Round, format: Format, a: str, b: str) -> str:
    return say(f"meet.{stage(round_, format)}", round=round_.number, rounds=round_.last, a=a, b=b)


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


def _after_dropping(say: Wording, others: OtherMeetings) -> list[str]:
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
