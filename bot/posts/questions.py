"""The buttons for everybody: When do we meet?, My path and Full bracket."""

import asyncio
import logging
from io import BytesIO
from typing import Any

from discord import File, Interaction, ui

from bot.interactions.attachments import picture_file, text_file
from bot.interactions.forms import filled_in, form_of
from bot.interactions.jobs import JobQueue
from bot.interactions.limits import LargeInputLimit
from bot.interactions.responder import Pending, Responder
from bot.interactions.sending import NETWORK_ERRORS, in_one_line
from bot.picture.lazy import printout
from bot.picture.scene import MAX_PRINTED, draw_scene
from bot.posts.button_ids import Action, Button
from bot.posts.loader import DrawLoader, record_on, size_if_large
from bot.posts.members import Gateway, Members
from bot.text.draw import answer_text
from bot.text.listing import full_text
from bot.text.wording import Wording
from core import Refusal
from core.accounts import usernames_in
from core.draw import Draw
from core.draw.record import RECORD, write_record
from core.players import MAX_NAME

MAX_PICTURED_ANSWERS = 4  # With this many answers under way, they go without a picture.
log = logging.getLogger(__name__)


class QuestionButtons:
    def __init__(self, loader: DrawLoader, jobs: JobQueue, gateway: Gateway) -> None:
        self.loader, self.jobs, self.gateway = loader, jobs, gateway
        self.under_way, self.large_inputs = 0, LargeInputLimit(at_once=1)

    async def pressed(self, responder: Responder, button: Button) -> None:
        if button.action is Action.FULL:
            await self._send_everything(responder, button)
            return
        draw = await self.loader.load_for_form(responder.interaction, button)
        is_entrant = draw is not None and responder.user_id in draw.index.by_member
        if is_entrant and button.action is Action.PATH:
            await self._answer(responder, button, {})
            return
        fields = (
            {} if is_entrant else {"you": _own_name(responder.interaction, draw) if draw else None}
        )
        if button.action is Action.MEET:
            fields["rival"] = None
        say, custom_id = responder.say, responder.custom_id
        labels = (_name_field(say, field, default) for field, default in fields.items())
        await responder.open_form(form_of(say(f"form.{button.action}"), custom_id, labels))

    async def submitted(self, responder: Responder, button: Button) -> None:
        await self._answer(responder, button, filled_in(responder.interaction))

    async def _answer(self, responder: Responder, button: Button, typed: dict[str, str]) -> None:
        # An entrant is not asked who they are, and a mention finds them by their id.
        names = [typed.get("you", f"<@{responder.user_id}>")]
        names += [typed["rival"]] if "rival" in typed else []
        self.under_way += 1
        try:
            await responder.defer(Pending.PRIVATE)
            text, players = await self._look_up(responder, button, names)
            await responder.edit(text)
        finally:
            self.under_way -= 1
        if self.jobs.waiting or self.under_way >= MAX_PICTURED_ANSWERS:
            return
        try:
            if file := await self._picture(responder, button, players):
                await responder.edit(files=[file])
        except (*NETWORK_ERRORS, Refusal) as error:  # They already have the answer's text.
            log.warning("No picture for %d: %s", responder.interaction.id, in_one_line(error))

    async def _load(self, responder: Responder, button: Button) -> Draw:
        """Each step loads for itself, so that a large draw is not held while Discord is slow."""
        return await self.loader.load(responder.interaction.message, button, responder.user_id)

    async def _look_up(
        self, responder: Responder, button: Button, names: list[str]
    ) -> tuple[str, list[int]]:
        members = Members(responder.interaction, self.gateway)
        usernames = usernames_in("\n".join(names))
        if usernames and (await self._load(responder, button)).index.by_member:
            await members.look_up(usernames)
        draw = await self._load(responder, button)

        def work() -> tuple[str, list[int]]:
            players = [draw.find(name, members.member_called(name)) for name in names]
            return answer_text(responder.say, draw, draw.ask(players)), players

        return await asyncio.to_thread(work)  # An answer never queues behind a picture or a lot.

    async def _picture(
        self, responder: Responder, button: Button, players: list[int]
    ) -> File | None:
        scene = draw_scene(await self._load(responder, button), players)
        return await self.jobs.run(picture_file, responder.say.language, scene)

    async def _send_everything(self, responder: Responder, button: Button) -> None:
        record = record_on(responder.interaction.message, button.files)
        async with self.large_inputs.visit() as admit:
            with self.jobs.turn(responder.user_id):
                await responder.defer(Pending.PRIVATE)
                await admit(size_if_large(record))
                draw = await self._load(responder, button)
                text, files = await self.jobs.run(_everything, responder.say, draw)
            await responder.edit(text, files)


def _everything(say: Wording, draw: Draw) -> tuple[str, list[File]]:
    listing = text_file(full_text(say.plain, draw), "bracket.txt")
    files = [listing, File(BytesIO(write_record(draw)), RECORD)]
    about = say("full.text_only", limit=MAX_PRINTED)
    if pdf := printout(say.language, draw_scene(draw)):
        about, files = say("full.both"), [File(BytesIO(pdf), "bracket.pdf"), *files]
    return f"{about}\n{say('full.record')}", files


def _own_name(interaction: Interaction, draw: Draw) -> str | None:
    user = interaction.user
    for name in filter(None, (user.display_name, user.global_name, user.name, f"@{user.name}")):
        if len(numbers := draw.index.named(name)) == 1:
            return draw.players[numbers[0]].name
    return None


def _name_field(say: Wording, field: str, default: str | None) -> ui.Label[Any]:
    box = ui.TextInput[Any](
        custom_id=field,
        default=default,
        placeholder=say("form.name_or_number"),
        max_length=2 * MAX_NAME,
    )
    return ui.Label(text=say(f"form.{field}"), component=box)
