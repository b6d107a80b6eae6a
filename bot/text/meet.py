"""The answer to "when do we meet?"."""

from collections.abc import Sequence

from bot.text import elide, label, stage
from bot.text.wording import Wording
from core import Bracket, Pairing, meet, meeting_round
from core.bracket import Path

MAX_LENGTH = 900
MAX_WHOLE_ROUNDS = 20


def meet_reply(
    say: Wording, size: int, a: int, b: int, pairing: Pairing | None, names: Sequence[str] = ()
) -> str:
    """With no pairing chosen, answers for adjacent and points out when seeded would differ."""
    bracket = Bracket(size, pairing or Pairing.ADJACENT)
    meeting = meet(bracket, a, b)
    if meeting.reason:
        player = label(say, b if a in bracket else a, names)
        return say(f"never.{meeting.reason}", player=player, size=size)

    round_, rounds = meeting.round, meeting.rounds
    first, second = label(say, a, names), label(say, b, names)
    lines = [
        say(f"meet.{stage(round_, rounds)}", round=round_, rounds=rounds, a=first, b=second),
        f"{first}: {_steps(say, meeting.paths[0])}",
        f"{second}: {_steps(say, meeting.paths[1])}",
    ]
    if pairing == Pairing.SEEDED:
        lines.append(say("meet.lines"))
    elif pairing is None and (seeded := meeting_round(size, a, b, Pairing.SEEDED)) != round_:
        lines.append(say("meet.if_seeded", round=seeded, option=say.option("pairing", "seeded")))
    if len("\n".join(lines)) > MAX_LENGTH:  # twenty whole rounds of sixteen-digit numbers
        lines[0] = say("meet.brief", round=round_, rounds=rounds)
    return "\n".join(lines)


def _steps(say: Wording, path: Path) -> str:
    steps = list(map(str, path.positions))
    for round_ in path.byes:
        steps[round_ - 1] = say("meet.bye", position=steps[round_ - 1])
    return " → ".join(steps if len(steps) <= MAX_WHOLE_ROUNDS else elide(steps, ends=5))


def meet_json(bracket: Bracket, a: int, b: int) -> dict[str, object]:
    meeting = meet(bracket, a, b)
    paths = [path.positions for path in meeting.paths]
    reason = {"reason": meeting.reason} if meeting.reason else {}
    return {"round": meeting.round, "rounds": meeting.rounds, "paths": paths, **reason}
