"""Hands each button, menu and form to whatever answers it, by its id."""

from discord import InteractionType, app_commands

from bot.interactions.forms import filled_in
from bot.interactions.in_flight import InFlight
from bot.interactions.jobs import Queues
from bot.interactions.responder import Responder
from bot.posts.button_ids import parse_button
from bot.posts.creating.controls import PREVIEW_ID
from bot.posts.creating.open_previews import OpenPreviews
from bot.posts.creating.paste import PASTE_ID, pasted
from bot.posts.creating.publisher import Publisher
from bot.posts.creating.sources import Source
from bot.posts.editing.buttons import EditButtons
from bot.posts.editing.savers import Savers
from bot.posts.loader import DrawLoader
from bot.posts.members import Gateway
from bot.posts.questions import QuestionButtons


class Router:
    def __init__(self, queues: Queues, gateway: Gateway, in_flight: InFlight) -> None:
        loader = DrawLoader(queues)
        savers = Savers(loader, in_flight)
        self.publisher = Publisher(savers, queues.general, gateway)
        self.previews = OpenPreviews(self.publisher)
        self.questions = QuestionButtons(loader, queues.general, gateway)
        self.edits = EditButtons(savers, gateway)

    async def route(self, responder: Responder) -> None:
        interaction, custom_id = responder.interaction, responder.custom_id
        if button := parse_button(custom_id):  # A form goes by the id of the button that opened it.
            handler = self.questions if button.action.is_question else self.edits
            is_press = interaction.type is InteractionType.component
            await (handler.pressed if is_press else handler.submitted)(responder, button)
        elif id_ := PREVIEW_ID.fullmatch(custom_id):
            await self.previews.operated(responder, id_)
        elif id_ := PASTE_ID.fullmatch(custom_id):
            responder.typed = filled_in(interaction)["roster"]
            roster, options = pasted(interaction, id_)
            await self.previews.open(responder, Source(roster), options)
        else:
            raise app_commands.CommandNotFound(custom_id, [])
