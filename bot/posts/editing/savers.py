"""Every edit of a post goes through that post's one saver, so that no two erase each other."""

from contextlib import suppress
from weakref import WeakValueDictionary

from discord import Message

from bot.interactions.in_flight import InFlight
from bot.interactions.limits import MemoryBudget
from bot.interactions.responder import Responder
from bot.interactions.sending import NETWORK_ERRORS
from bot.posts.announcer import Announcer
from bot.posts.button_ids import Action, Button
from bot.posts.editing.access import BUDGET, NewPostAccess
from bot.posts.editing.pending_save import PendingSave
from bot.posts.editing.saver import Saver
from bot.posts.loader import DrawLoader
from core import Refusal
from core.draw.change_request import ChangeRequest


class Savers:
    def __init__(self, loader: DrawLoader, in_flight: InFlight) -> None:
        self.loader, self.in_flight, self.budget = loader, in_flight, MemoryBudget(BUDGET)
        self.by_post = WeakValueDictionary[int, Saver]()

    def of(self, post: Message) -> Saver:
        return self.by_post.setdefault(post.id, Saver(self.in_flight))

    async def forget_unsent(
        self, responder: Responder, post: Message, announcer: Announcer
    ) -> None:
        """Takes a new post's unsent calls out of its record, so that they come later."""
        access = NewPostAccess(responder, Button(Action.CHANGE), post, self.loader, self.budget)
        id_, author = responder.interaction.id, responder.user_id
        empty = PendingSave(id_, author, access, lambda *_: ChangeRequest(), lambda *_: "")
        self.of(post).take_over(announcer, empty)
        with suppress(Refusal, *NETWORK_ERRORS):  # The author has been told how to call again.
            await empty.saved
