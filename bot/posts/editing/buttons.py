"""Results, Change and Report are the buttons that edit a post."""

from asyncio import CancelledError
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

from bot.interactions.errors import report
from bot.interactions.forms import MAX_TYPED, filled_in
from bot.interactions.in_flight import InFlight
from bot.interactions.limits import MemoryBudget, PerUserLimit
from bot.interactions.responder import Pending, Responder
from bot.interactions.sending import NETWORK_ERRORS
from bot.posts.button_ids import Action, Button, button_id
from bot.posts.channel import link_to, why_post_is_out_of_reach
from bot.posts.editing.access import BUDGET, PostAccess
from bot.posts.editing.forms import change_form, read_form, results_form
from bot.posts.editing.pending_save import PendingSave
from bot.posts.editing.reports import WINNER, match_in_call, read_report, ready_match, report_form
from bot.posts.editing.saver import Saver
from bot.posts.loader import DrawLoader
from bot.posts.members import AskGateway, Members
from bot.text.changes import News, saved_reply
from bot.text.fitting import discord_length
from core import Refusal
from core.draw import Draw
from core.draw.change_request import ChangeRequest
from core.draw.revisions import as_of
from core.roster.lists import split_mentions

MAX_UNSAVED = 4  # One user may have this many submissions waiting.


class EditButtons:
    def __init__(self, loader: DrawLoader, ask_gateway: AskGateway, in_flight: InFlight) -> None:
        self.loader, self.ask_gateway, self.in_flight = loader, ask_gateway, in_flight
        self.budget, self.unsaved = MemoryBudget(BUDGET), PerUserLimit(MAX_UNSAVED)
        self.savers = WeakValueDictionary[int, Saver]()

    async def pressed(self, responder: Responder, button: Button) -> None:
        say, user = responder.say, responder.user_id
        if button.action is Action.REPORT:
            return await self._pressed_under_call(responder, button)
        is_organiser = _is_organiser(responder, button.author)
        if not is_organiser and button.action is Action.CHANGE:
            raise Refusal("not_organiser")
        draw = await self.loader.load_for_form(responder.interaction, button)
        # The form's id names the state that it shows.
        custom_id = button_id(draw, button.action) if draw else responder.custom_id
        if is_organiser:
            form = results_form if button.action is Action.RESULTS else change_form
            await responder.open_form(form(say.plain, custom_id, draw))
        elif draw:
            await responder.open_form(
                report_form(say, custom_id, draw, ready_match(draw, user), user)
            )
        else:
            raise Refusal("still_loading")

    async def _pressed_under_call(self, responder: Responder, button: Button) -> None:
        say, user = responder.say, responder.user_id
        if refusal := why_post_is_out_of_reach(responder.interaction):
            raise refusal
        if not (draw := await self.loader.load_for_form(responder.interaction, button)):
            raise Refusal("still_loading")
        custom_id = f"{button_id(draw, Action.RESULTS)}:{button.post}"
        if (match := match_in_call(draw, user, int(button.announcement))) is not None:
            await responder.open_form(report_form(say, custom_id, draw, match, user))
        elif _is_organiser(responder, str(draw.author)):
            await responder.open_form(results_form(say.plain, custom_id, draw))
        else:
            raise Refusal("not_in_call")

    async def submitted(self, responder: Responder, button: Button) -> None:
        say, fields = responder.say, filled_in(responder.interaction)
        texts = (it for id_, it in fields.items() if id_ != WINNER and isinstance(it, str))
        typed = responder.typed = "\n".join(filter(None, texts))
        await responder.defer(Pending.UPDATE)
        responder.outcome = say("change.not_saved")
        with self.unsaved.turn(responder.user_id):
            save = await self._save(responder, button, fields)
        responder.typed, responder.outcome = "", say("change.saved")
        try:
            await responder.tell_privately(save.reply or say("change.saved"))
        except NETWORK_ERRORS:
            await report(responder, "")
        responder.outcome, responder.is_answered = "", True
        await _tell_if_lost(responder, save, typed)

    async def _save(
        self, responder: Responder, button: Button, fields: dict[str, Any]
    ) -> PendingSave:
        """Returns once the submission is in the post."""
        if any(discord_length(it) >= MAX_TYPED for it in fields.values() if isinstance(it, str)):
            raise Refusal("field_full", limit=MAX_TYPED)  # Discord cuts a full field silently.
        if not any(str(value).strip() for value in fields.values()):
            raise Refusal("nothing_given")
        interaction, user = responder.interaction, responder.user_id
        if button.post and (refusal := why_post_is_out_of_reach(interaction)):
            raise refusal
        members, late = Members(interaction, self.ask_gateway), _late_players(fields)
        await members.look_up(late)
        post = await self.loader.post_of(interaction, button)
        assert post

        def read(draw: Draw, check_time: Callable[[], None]) -> ChangeRequest:
            """The record has the last word on who the organiser is."""
            if WINNER in fields or not _is_organiser(responder, str(draw.author)):
                return read_report(fields, as_of(draw, button.revision), draw, user)
            request = read_form(fields, as_of(draw, button.revision), check_time)
            request.add = members.late_players(late, draw)
            return request

        def word(before: Draw, after: Draw, news: News) -> str:
            return saved_reply(responder.say, before, after, news, link_to(interaction, post.id))

        access = PostAccess(responder, button, post, self.loader, self.budget)
        save = PendingSave(interaction.id, user, access, read, word)
        self.savers.setdefault(post.id, Saver(self.in_flight)).submit(save)
        try:
            await save.saved
        finally:  # A failure or a stop is explained under this heading.
            if save.doubtful_edits:
                responder.outcome = responder.say("change.unsure")
        return save


async def _tell_if_lost(responder: Responder, save: PendingSave, typed: str) -> None:
    """Waits for the saver's last look. A stop has its apology start with what is known so far."""
    say = responder.say
    lost = say("change.lost", saved=save.reply.partition("\n")[2])
    try:
        if not await save.lost:
            return
    except CancelledError:
        if save.is_missing or (save.channel_lines and not save.is_told):
            responder.outcome = lost if save.is_missing else say("call.failed")
            responder.typed, responder.is_answered = typed if save.is_missing else "", False
        raise
    responder.typed = typed
    await report(responder, lost)
    await save.retract()


def _is_organiser(responder: Responder, author: str | None) -> bool:
    allowed = responder.interaction.permissions
    return str(responder.user_id) == author or allowed.manage_events or allowed.manage_messages


def _late_players(fields: dict[str, Any]) -> list[str]:
    typed = (
        it.strip() for line in fields.get("add", "").splitlines() for it in split_mentions(line)
    )
    return [*filter(None, typed), *(f"<@{id_}>" for id_ in fields.get("members", ()))]
