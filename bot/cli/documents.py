"""Results as JSON. Keys may be added, but never changed or removed."""

from core import Meeting, meet
from core.bracket import Format
from core.double import OtherMeetings, Run
from core.draw import Draw
from core.draw.questions import Encounter
from core.matches import Listing, Round, Side, is_replay
from core.meeting import NEVER, Solution
from core.outlook import Step
from core.prospects import Prospects

Document = dict[str, object]


def meet_json(solution: Solution) -> Document:
    return _meeting(solution.meeting) | _losers(solution.bracket.format, solution.others)


def encounter_json(draw: Draw, encounter: Encounter) -> Document:
    bracket, round_ = draw.outlook.bracket, encounter.round
    if encounter.exits:
        document = _meeting(Meeting(NEVER, bracket.rounds)) | {"reason": "out"}
    elif round_ and round_.side != Side.WINNERS:
        document = _meeting(Meeting(round_.number, round_.last)) | _side(round_)
    else:
        document = _meeting(meet(bracket, encounter.a, encounter.b))
    return document | _losers(draw.format, encounter.others)


def _meeting(meeting: Meeting) -> Document:
    paths = [path.positions for path in meeting.paths]
    reason = {"reason": meeting.reason} if meeting.reason else {}
    return {"round": meeting.round, "rounds": meeting.rounds, "paths": paths, **reason}


def _side(round_: Round) -> Document:
    return {} if round_.side == Side.WINNERS else {"side": round_.side}


def _losers(format: Format, others: OtherMeetings | None) -> Document:
    losers = {"first": others and others.first, "rematch": others and others.rematch}
    return {"losers": losers} if format == Format.DOUBLE else {}


def path_json(prospects: Prospects) -> Document:
    is_double = prospects.bracket.format == Format.DOUBLE
    document: Document = {"rounds": [_step(step, is_double) for step in prospects.steps]}
    if is_double:
        document["projected"] = prospects.run and _run(prospects.run)
    return document | ({"reason": "out"} if prospects.exit else {})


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
    return {"matches": matches, "place": run.place}


def bracket_json(listing: Listing) -> Document:
    def slot(at: int) -> Document:
        kind, source = listing.feeds[at]
        return (
            {"seed": listing.player_on[source]}
            if kind == "line"
            else {kind: listing.numbers[source]}
        )

    matches = []
    for index, number in listing.numbers.items():
        if not is_replay(listing.wiring.matches[index]):
            side, round_, _ = listing.round_of(index)
            slots = [slot(2 * index), slot(2 * index + 1)]
            matches.append({"id": number, "side": side, "round": round_, "slots": slots})
    return {"matches": matches}


def draw_json(draw: Draw) -> Document:
    players = [
        {"number": number, "name": player.name, "team": player.team}
        for number, player in sorted(draw.event.players.items())
    ]
    return {
        "pairing": draw.pairing,
        "players": players,
        "lot": draw.lot and draw.lot.number,
        "format": draw.format,
        "title": draw.title,
        "ready": list(draw.outlook.ready.values()),
        "champion": draw.event.tournament.champion,
    }
