"""The answer to "when do we meet?", for numbered players and for named ones."""

from bot.text.fitting import elide
from bot.text.phrases import Names, label, one_of, place_name, round_name, stage
from bot.text.wording import Wording
from core.answers import MeetAnswer
from core.bracket import Format, Pairing, Path
from core.engine.double import OtherMeetings
from core.engine.lookahead import Finish, Step

MAX_LENGTH = 900
MAX_WHOLE_ROUNDS = 20
MAX_STEPS = 3  # This many matches are told on the way to a meeting.


def meet_reply(say: Wording, answer: MeetAnswer, names: Names = None) -> str:
    bracket, round_ = answer.bracket, answer.round
    if not round_:
        return _never(say, answer, names)
    a, b = label(say, answer.a, names), label(say, answer.b, names)
    key = f"meet.{stage(round_, bracket.format)}"
    headline = say(key, round=round_.number, rounds=round_.last, a=a, b=b)
    if names:
        return "\n".join(_named_lines(say, answer, headline, names))

    lines = [
        headline,
        f"{a}: {_positions(say, answer.paths[0])}",
        f"{b}: {_positions(say, answer.paths[1])}",
    ]
    if answer.others:
        lines += _after_dropping(say, answer.others) + _projected(say, answer.others)
    if bracket.pairing == Pairing.SEEDED:
        lines.append(say("meet.lines"))
    if answer.round_if_seeded:
        option = say.option("pairing", "seeded")
        lines.append(say("meet.if_seeded", round=answer.round_if_seeded, option=option))
    if len("\n".join(lines)) > MAX_LENGTH:  # Twenty rounds of sixteen-digit numbers are too long.
        lines[0] = say("meet.brief", round=round_.number, rounds=round_.last)
    return "\n".join(lines)


def _named_lines(say: Wording, answer: MeetAnswer, headline: str, names: Names) -> list[str]:
    """A meeting that a loss would bring sooner comes first."""
    a, b = label(say, answer.a, names), label(say, answer.b, names)
    lines = [headline]
    if sooner := answer.after_loss:
        key = "meet.after_loss" if answer.others else "meet.after_semi"
        who = label(say, sooner.unbeaten, names)
        lost = round_name(say, sooner.must_lose, answer.bracket.format)
        lines = [say(key, round=sooner.round.number, a=a, b=b, unbeaten=who, lost=lost)]
        lines += [say("meet.both_win")] if answer.others else []
    if is_ahead := any(answer.on_the_way):
        lines.append(_on_the_way(say, a, answer.on_the_way[0], names))
        lines.append(_on_the_way(say, b, answer.on_the_way[1], names))
    if answer.may_play_for_third:
        lines.append(say("meet.both_lose_semis"))
    if answer.others and answer.paths:  # Only the winners' side has paths.
        lines += _after_dropping(say, answer.others)
    return lines + (_projected(say, answer.others) if answer.others and is_ahead else [])


def _never(say: Wording, answer: MeetAnswer, names: Names) -> str:
    bracket = answer.bracket
    if answer.finishes:
        return "\n".join(_finished(say, it, bracket.format, names) for it in answer.finishes)
    a, b = label(say, answer.a, names), label(say, answer.b, names)
    player = b if answer.a in bracket else a
    return say(f"never.{answer.reason}", player=player, a=a, b=b, size=bracket.size)


def _finished(say: Wording, finish: Finish, format: Format, names: Names) -> str:
    player = label(say, finish.player, names)
    if finish.beaten_in:
        return say("never.beaten", player=player, round=round_name(say, finish.beaten_in, format))
    key = "never.withdrew" if finish.has_withdrawn else "never.finished"
    return say(key, player=player, place=place_name(say, finish.place))


def _positions(say: Wording, path: Path) -> str:
    if len(path.positions) == 1:  # A lone number would look like a score.
        return say("meet.position", position=path.positions[0])
    steps = list(map(str, path.positions))
    for round_ in path.byes:
        steps[round_ - 1] = say("meet.bye", position=steps[round_ - 1])
    return " → ".join(steps if len(steps) <= MAX_WHOLE_ROUNDS else elide(steps, ends=5))


def _on_the_way(say: Wording, player: str, steps: tuple[Step, ...], names: Names) -> str:
    if not steps:
        return say("way.straight", player=player)
    first, *later = (one_of(say, step, names) for step in steps[:MAX_STEPS])
    line = say("way.next", player=player, who=first)
    for who in later:
        line = say("way.then", line=line, who=who)
    return say("way.more", line=line, more=len(steps) - MAX_STEPS) if steps[MAX_STEPS:] else line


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
