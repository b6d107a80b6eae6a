"""What an organiser is told of their changes."""

import shlex

from bot.text.draw import champion_lines, match_lines, match_name
from bot.text.fitting import fit
from bot.text.phrases import label, mentions, round_title
from bot.text.roster import unlinked_lines
from bot.text.wording import Wording
from core.draw import Draw
from core.draw.changes import Added, Applied, Linked, Renamed, Switched, Won
from core.draw.channel import called_off, ready_calls
from core.draw.draw import is_seed
from core.draw.state import Effect

News = list[tuple[Effect, Applied]]


def change_line(say: Wording, draw: Draw, applied: Applied, with_number: bool = True) -> str:
    change, player, other = applied
    if isinstance(change, Switched):
        return say("change.online" if change.online else "change.offline")
    names = {key: say.quote(who.name) for key, who in (("player", player), ("other", other)) if who}
    kind: str = change.kind
    if isinstance(change, Added) and other:
        kind = "returned" if other == player else "replaced"
    if isinstance(change, Linked) and other:  # Only a message can show a mention.
        names["members"] = mentions(change.members)
        names["gone"] = mentions([it for it in other.members if it not in change.members])
        kind = "linked_instead" if names["gone"] else "linked"
        kind = kind if say.markdown else "linked_plainly"
    line = say(f"change.{kind}", **names)
    if not with_number:  # A late entry renumbers the matches, so the channel is given no numbers.
        return line
    if isinstance(change, Won) and (number := draw.numbering.numbers.get(change.match)):
        return say("change.in_match", line=line, match=number)
    if isinstance(change, Added) and is_seed(change.number, draw.lot):
        return say("change.as_seed", line=line, number=change.number)
    return line


def effect_line(
    say: Wording, draw: Draw, effect: Effect, applied: Applied, with_number: bool = True
) -> str:
    change, player, earlier = applied
    if effect is Effect.UNDONE and isinstance(change, Linked) and earlier and earlier.members:
        applied = Applied(Linked(change.number, earlier.members), earlier, player)  # It goes back.
        return say("effect.handed_back", change=change_line(say, draw, applied))
    return say(f"effect.{effect}", change=change_line(say, draw, applied, with_number))


def news_lines(say: Wording, before: Draw, after: Draw, news: News) -> list[str]:
    """Names all that a submission did, with the matches that it called off."""
    lines = [_with_accounts(say, after, effect, applied) for effect, applied in news]
    made = (applied for effect, applied in news if effect is Effect.MADE)
    if any(isinstance(it.change, Added) and it.player == it.other for it in made):
        lines.append(say("change.or_somebody_new"))
    for call in called_off(before, after):
        a, b = (label(say, player, before.players) for player in before.ready[call.match])
        title = round_title(say, before.numbering.round_of(call.match), before.format)
        match = say("call.in_round", round=title, text=say("call.pair", a=a, b=b))
        lines.append(say("call.off", match=match))
    return lines


def _with_accounts(say: Wording, draw: Draw, effect: Effect, applied: Applied) -> str:
    """A new name does not say who plays under it."""
    line, (change, player, _) = effect_line(say, draw, effect, applied), applied
    if not (effect is Effect.MADE and isinstance(change, Renamed | Added) and say.markdown):
        return line
    now = draw.players[change.number]
    if not (player and player.has_custom_name and now.members and now.members == player.members):
        return line
    return say("change.played_by", line=line, members=mentions(now.members))


def rematch_lines(say: Wording, draw: Draw, news: News) -> list[str]:
    """A repeated result counts once, though it may have been meant for that pair's next match."""
    lines = []
    for effect, repeated in dict.fromkeys(news):
        result = repeated.change
        if not (effect is Effect.REPEATED and isinstance(result, Won)):
            continue
        players = {result.number, result.loser}
        for index in (it for it, pair in draw.ready.items() if {*pair} == players):
            match = match_name(say, draw, index)
            typed = f"{match}: {change_line(say, draw, repeated, with_number=False)}"
            lines.append(say("change.still_to_play", match=match))
            lines.append(say.option("won", shlex.quote(typed)) if say.in_terminal else typed)
    return lines


def renumbered_lines(say: Wording, before: Draw, after: Draw) -> list[str]:
    return [say("change.renumbered")] if after.numbering.numbers != before.numbering.numbers else []


def saved_reply(
    say: Wording,
    before: Draw,
    after: Draw,
    news: News,
    link: str,
    calls_again: bool,
    can_type: bool,
) -> str:
    lines = news_lines(say, before, after, news)
    if calls_again:
        lines.append(say("change.called_again"))
    earlier = ready_calls(before)
    if ready := [call.match for call in ready_calls(after) if call not in earlier]:
        lines += [say("change.now_ready"), *match_lines(say, after, ready)]
    ending = rematch_lines(say, after, news) if can_type else []
    ending += champion_lines(say, after) + renumbered_lines(say, before, after)
    made = (applied.change for effect, applied in news if effect is Effect.MADE)
    newly_online = (
        [it.number for it in made if isinstance(it, Added)] if before.online else after.players
    )
    ending += unlinked_lines(say, after, newly_online, cure="on_the_post")
    heading = say("change.nothing" if after is before else "change.saved")
    return fit(say, [heading], lines, [*ending, say("call.post", link=link)])
