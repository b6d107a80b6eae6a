"""Results, Change and Report are the buttons that edit a post."""

from asyncio import CancelledError
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from discord import Message

from bot.interactions.errors import show_failure
from bot.interactions.forms import MAX_TYPED, filled_in, may_be_cut_off
from bot.interactions.limits import PerUserLimit
from bot.interactions.responder import Pending, Responder
from bot.interactions.sending import NETWORK_ERRORS
from bot.posts.button_ids import Action, Button, button_id
from bot.posts.channel import link_to, why_post_is_out_of_reach
from bot.posts.editing.access import PostAccess
from bot.posts.editing.forms import (
    CALL_AGAIN,
    change_form,
    online_after,
    read_form,
    results_form,
    ticked_labels,
)
from bot.posts.editing.pending_save import PendingSave
from bot.posts.editing.people import NamedPeople
from bot.posts.editing.reports import (
    WINNER,
    match_in_call,
    not_a_reporter,
    read_report,
    ready_match,
    report_form,
)
from bot.posts.editing.savers import Savers
from bot.posts.members import Gateway, Members
from bot.text.changes import News, saved_reply
from core import Refusal
from core.draw import Draw
from core.draw.change_request import ChangeRequest
from core.draw.revisions import as_of

MAX_UNSAVED = 4  # One user may have this many submissions waiting.
REFUSED_REPORTS = ("already_reported", "call_is_off", "no_match_ready")


class EditButtons:
    def __init__(self, savers: Savers, gateway: Gateway) -> None:
        self.savers, self.loader, self.gateway = savers, savers.loader, gateway
        self.unsaved = PerUserLimit(MAX_UNSAVED)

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
            with _saying_whom_to_ask(responder, button.author):
                match = ready_match(draw, user)
            await responder.open_form(report_form(say, custom_id, draw, match, user))
        else:
            raise Refusal("still_loading")

    async def _pressed_under_call(self, responder: Responder, button: Button) -> None:
        say, user = responder.say, responder.user_id
        if refusal := why_post_is_out_of_reach(responder.interaction):
            raise refusal
        if not (draw := await self.loader.load_for_form(responder.interaction, button)):
            raise Refusal("slow_post")
        custom_id, author = f"{button_id(draw, Action.RESULTS)}:{button.post}", str(draw.author)
        with _saying_whom_to_ask(responder, author):
            match = match_in_call(draw, user, int(button.announcement))
        if match is not None:
            await responder.open_form(report_form(say, custom_id, draw, match, user))
        elif _is_organiser(responder, author):
            await responder.open_form(results_form(say.plain, custom_id, draw))
        elif user in draw.index.by_member:
            raise Refusal("not_in_call")
        else:
            raise not_a_reporter(draw, user)

    async def submitted(self, responder: Responder, button: Button) -> None:
        say, fields = responder.say, filled_in(responder.interaction)
        texts = (it for id_, it in fields.items() if id_ != WINNER and isinstance(it, str))
        typed = responder.typed = "\n".join(filter(None, texts))
        members = Members(responder.interaction, self.gateway)
        cached = self.loader.cached(responder.interaction.message)
        responder.ticked = ticked_labels(say, fields, cached, members)
        await responder.defer(Pending.UPDATE)
        responder.outcome = say("change.not_saved")
        with self.unsaved.turn(responder.user_id), _saying_whom_to_ask(responder, button.author):
            save = await self._save(responder, button, fields, members)
        responder.typed, responder.ticked = "", []
        heading = save.reply.partition("\n")[0]  # It has none if another instance saved it.
        responder.outcome, responder.is_done = heading or say("change.saved"), True
        try:
            await _tell_saved(responder, save)
            await save.watch_ended
        except CancelledError:  # The stop sends this as its last word.
            _note_trouble(responder, save, typed, may_be_restored=bool(save.doubtful_edits))
            raise
        if _note_trouble(responder, save, typed):
            await show_failure(responder, "")
        if save.is_missing:
            await save.retract()

    async def _save(
        self, responder: Responder, button: Button, fields: dict[str, Any], members: Members
    ) -> PendingSave:
        """Returns once the submission is in the post."""
        if any(may_be_cut_off(it) for it in fields.values() if isinstance(it, str)):
            raise Refusal("field_full", limit=MAX_TYPED)
        if not any(str(value).strip() for value in fields.values()):
            raise Refusal("nothing_given")
        interaction, user = responder.interaction, responder.user_id
        if button.post and (refusal := why_post_is_out_of_reach(interaction)):
            raise refusal
        post = await self.loader.post_of(interaction, button)
        assert post
        people = NamedPeople(members, fields)
        if people.has_accounts:  # What a username means depends on the draw.
            await people.look_up(*await self._uses_accounts(post, button, user, fields))

        def read(draw: Draw, check_time: Callable[[], None]) -> ChangeRequest:
            """The record has the last word on who the organiser is."""
            responder.ticked = ticked_labels(responder.say, fields, draw, members)
            shown = as_of(draw, button.revision)
            if WINNER in fields or not _is_organiser(responder, str(draw.author)):
                return read_report(fields, shown, draw, user)
            request = read_form(fields, shown, check_time, people)
            request.add = people.late_players(draw)
            return request

        def word(before: Draw, after: Draw, news: News) -> str:
            link, calls_again = link_to(interaction, post.id), CALL_AGAIN in fields.get("other", ())
            can_type = WINNER not in fields
            return saved_reply(responder.say, before, after, news, link, calls_again, can_type)

        access = PostAccess(responder, button, post, self.loader, self.savers.budget)
        save = PendingSave(interaction.id, user, access, read, word)
        self.savers.of(post).submit(save)
        try:
            await save.saved
        finally:  # A failure or a stop is explained under this heading.
            if save.doubtful_edits:
                advice = [responder.say("call.failed")] if save.has_unsent_messages else []
                responder.outcome = "\n".join([responder.say("change.unsure"), *advice])
        return save

    async def _uses_accounts(
        self, post: Message, button: Button, user: int, fields: dict[str, Any]
    ) -> tuple[bool, bool]:
        """Returns whether the draw will be online, and whether any player has an account."""
        draw = await self.loader.load(post, button, user)
        return online_after(fields, draw), bool(draw.index.by_member)


async def _tell_saved(responder: Responder, save: PendingSave) -> None:
    try:
        await responder.tell_privately(save.reply or responder.outcome)
    except NETWORK_ERRORS:
        await show_failure(responder, "")
    responder.outcome, responder.is_answered = "", True


def _note_trouble(
    responder: Responder, save: PendingSave, typed: str, may_be_restored: bool = False
) -> bool:
    """Makes the outcome say what has gone wrong since the submission was saved, if anything has."""
    say = responder.say
    if save.is_missing:
        key = "change.maybe_lost" if may_be_restored else "change.lost"
        responder.outcome = say(key, saved=save.reply.partition("\n")[2])
        responder.typed = typed
    elif save.has_unsent_messages:
        responder.outcome = f"{responder.outcome}\n{say('call.failed')}".strip()
    else:
        return False
    responder.is_answered = False
    return True


@contextmanager
def _saying_whom_to_ask(responder: Responder, author: str | None) -> Iterator[None]:
    """Adds to a refused report what the player can do. An organiser has nobody else to ask."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code in REFUSED_REPORTS and _is_organiser(responder, author):
            refusal.also.append(Refusal("use_results"))
        elif refusal.code in REFUSED_REPORTS:
            refusal.also.append(Refusal("ask_organiser", organiser=author or ""))
        raise


def _is_organiser(responder: Responder, author: str | None) -> bool:
    allowed = responder.interaction.permissions
    return str(responder.user_id) == author or allowed.manage_events or allowed.manage_messages
