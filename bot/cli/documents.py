"""Results as JSON. Keys may be added, but never changed or removed."""

from core.answers import MeetAnswer, PathAnswer
from core.bracket import Format
from core.draw import Draw
from core.engine.double import Run
from core.engine.lookahead import Step
from core.engine.matches import Round, Side, is_reset
from core.engine.numbering import Numbering
from core.meeting import NEVER

Document = dict[str, object]


def meet_json(answer: MeetAnswer) -> Document:
    round_, others = answer.round, answer.others
    document: Document = {
        "round": round_.number if round_ else NEVER,
        "rounds": round_.last if round_ else answer.bracket.rounds,
        "paths": [path.positions for path in answer.paths],
    }
    document |= _side(round_) if round_ else {"reason": answer.reason}
    if answer.bracket.format == Format.DOUBLE:
        document["losers"] = {
            "first": others and others.first,
            "rematch": others and others.rematch,
        }
    return document


def _side(round_: Round) -> Document:
    return {} if round_.side == Side.WINNERS else {"side": round_.side}


def path_json(answer: PathAnswer) -> Document:
    is_double = answer.bracket.format == Format.DOUBLE
    document: Document = {"rounds": [_step(step, is_double) for step in answer.steps]}
    if is_double:
        document["projected"] = answer.run and _run(answer.run)
    is_out = answer.finish and answer.finish.place.number > 1
    return document | ({"reason": "out"} if is_out else {})


def _step(step: Step, is_double: bool) -> Document:
    document: Document = {"round": step.round.number, "count": step.count, "opponents": step.lowest}
    if is_double:
        drop = step.drops_to
        document["drops_to"] = drop.number if drop and drop.side == Side.LOSERS else None
    return document | _side(step.round)


def _run(run: Run) -> Document:
    matches = [
        {"side": match.round.side, "round": match.round.number, "opponent": match.opponent}
        for match in run.matches
    ]
    return {"matches": matches, "place": run.place.number}


def bracket_json(numbering: Numbering) -> Document:
    def slot(at: int) -> Document:
        kind, source = numbering.feeds[at]
        return (
            {"seed": numbering.player_on[source]}
            if kind == "line"
            else {kind: numbering.numbers[source]}
        )

    matches = []
    for index, number in numbering.numbers.items():
        if not is_reset(numbering.matches[index]):
            side, round_, _ = numbering.round_of(index)
            slots = [slot(2 * index), slot(2 * index + 1)]
            matches.append({"id": number, "side": side, "round": round_, "slots": slots})
    return {"matches": matches}


def draw_json(draw: Draw) -> Document:
    players = [
        {"number": number, "name": player.name, "team": player.team}
        for number, player in sorted(draw.players.items())
    ]
    return {
        "pairing": draw.pairing,
        "players": players,
        "lot": draw.lot and draw.lot.number,
        "format": draw.format,
        "title": draw.title,
        "ready": list(draw.ready.values()),
        "champion": draw.champion,
        "third_place": draw.third_place,
        "standings": [
            {"place": place.number, "number": number} for number, place in draw.standings.items()
        ],
    }
