"""What an organiser is told of their changes."""

from bot.text.draw import champion_lines, match_lines
from bot.text.fitting import fit
from bot.text.phrases import mentions
from bot.text.roster import unlinked_lines
from bot.text.wording import Wording
from core.draw import Draw
from core.draw.changes import Added, Applied, Linked, Switched, Won
from core.draw.channel import ready_calls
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


def news_lines(say: Wording, draw: Draw, news: News) -> list[str]:
    lines = [say(f"effect.{effect}", change=change_line(say, draw, it)) for effect, it in news]
    made = (applied for effect, applied in news if effect is Effect.MADE)
    has_return = any(isinstance(it.change, Added) and it.player == it.other for it in made)
    return lines + [say("change.or_somebody_new")] * has_return


def saved_reply(
    say: Wording, before: Draw, after: Draw, news: News, link: str, calls_again: bool
) -> str:
    lines = news_lines(say, after, news) + [say("change.called_again")] * calls_again
    earlier = ready_calls(before)
    if ready := [call.match for call in ready_calls(after) if call not in earlier]:
        lines += [say("change.now_ready"), *match_lines(say, after, ready)]
    ending = champion_lines(say, after)
    if after.numbering.numbers != before.numbering.numbers:
        ending.append(say("change.renumbered"))
    made = (applied.change for effect, applied in news if effect is Effect.MADE)
    newly_online = (
        [it.number for it in made if isinstance(it, Added)] if before.online else after.players
    )
    ending += unlinked_lines(say, after, newly_online, cure="on_the_post")
    return fit(say, [say("change.saved")], lines, [*ending, say("call.post", link=link)])
