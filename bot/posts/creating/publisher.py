"""Posts a draw: typed players at once, and any other draft when its preview's Post is pressed."""

from dataclasses import replace
from functools import partial

from discord import Message

from bot.chance import random_lot
from bot.interactions.jobs import JobQueue
from bot.interactions.limits import LargeInputLimit
from bot.interactions.responder import Pending, Responder
from bot.interactions.sending import NO_VERDICT
from bot.posts.announcer import Announcer
from bot.posts.channel import announce
from bot.posts.creating.decisions import Decisions
from bot.posts.creating.draft import Draft
from bot.posts.creating.link_lines import missed_lines
from bot.posts.creating.progress import LookUp
from bot.posts.creating.proposal import Proposal
from bot.posts.creating.sources import Source
from bot.posts.editing.savers import Savers
from bot.posts.members import Gateway, Members
from bot.posts.naming import named_doubts
from bot.posts.post import Post, compose
from bot.text.fitting import fit
from bot.text.roster import bye_lines, doubt_lines, reading_lines, unlinked_lines
from bot.text.wording import Wording
from core import Refusal
from core.draw import Draw
from core.draw.channel import as_newly_posted
from core.draw.making import DrawOptions, make_draw, notes_under
from core.roster.reader import Roster


class Publisher:
    def __init__(self, savers: Savers, jobs: JobQueue, gateway: Gateway) -> None:
        self.savers, self.jobs, self.gateway = savers, jobs, gateway
        self.large_inputs = LargeInputLimit(at_once=2)

    def draft(self, responder: Responder, decisions: Decisions) -> Draft:
        interaction = responder.interaction
        members = Members(interaction, self.gateway)
        # Two instances may both act on one interaction, and must then draw the same lot.
        lot = random_lot(seed=interaction.token)
        return Draft(interaction.id, decisions, members, interaction.locale.value, lot)

    async def post_at_once(
        self, responder: Responder, source: Source, options: DrawOptions
    ) -> None:
        say, announcer = responder.say, Announcer()
        draft = self.draft(responder, Decisions((source,), options))
        with self.jobs.turn(responder.user_id):
            await responder.defer(Pending.PUBLIC)
            proposal = await self._with_links(responder, draft)
            post = await self._draw(responder, draft, proposal, announcer)
        message = await responder.edit(post.text, post.files, post.buttons)
        responder.typed, linking = "", proposal.linking
        assert isinstance(proposal.entrants, Roster)  # Typed text is never a saved draw.
        notes = reading_lines(say, notes_under(proposal.entrants, options))
        # Any other doubt's cure is in a preview.
        removals = (it for it in proposal.entrants.doubts if it.code == "contact_removed")
        notes += doubt_lines(say, named_doubts(draft.members, removals))
        notes += bye_lines(say, post.draw, proposal.entrants)
        notes += [say.refusal(linking.failure)] if linking.failure else []
        notes += missed_lines(say, draft.members, linking)
        notes += unlinked_lines(say, post.draw, post.draw.players, cure="on_the_post")
        notes += [say("preview.forced_private")] if message.flags.ephemeral else []
        await self._posted(responder, message, post, announcer)
        if notes:
            await responder.tell_privately("\n".join(notes))

    async def _with_links(self, responder: Responder, draft: Draft) -> Proposal:
        """With no preview to warn of it, a link that could still be made is not left out."""
        async with self.large_inputs.visit() as admit:  # An option is too short to take a place.
            while (proposal := await draft.work_out(self.jobs, admit)).unasked:
                await LookUp(draft.members, proposal.unasked).run(responder)
        if proposal.has_typed_links and not draft.decisions.options.online:
            raise Refusal("links_need_online")
        if (failure := proposal.linking.failure) and (
            proposal.linking.has_temporary_failure or proposal.has_typed_links
        ):
            raise failure
        return proposal

    async def post(self, responder: Responder, draft: Draft, proposal: Proposal) -> None:
        announcer = Announcer()
        post = await self._draw(responder, draft, proposal, announcer)
        try:
            message = await responder.announce(post.text, post.files, post.buttons)
        except NO_VERDICT:
            raise Refusal("post_unconfirmed") from None
        say, draw = responder.say, post.draw
        is_private = message.flags.ephemeral
        heading = [say("preview.forced_private")] if is_private else _posted_lines(say, proposal)
        # After a quick Post, no preview has yet said who is not linked, and why.
        missed = missed_lines(say, draft.members, proposal.linking)
        unlinked = unlinked_lines(say, draw, draw.players, cure="on_the_post")
        draft.end(fit(say, heading, missed, unlinked))
        await self._posted(responder, message, post, announcer)

    async def _posted(
        self, responder: Responder, message: Message, post: Post, announcer: Announcer
    ) -> None:
        """Sends the first calls. Any that do not go out are taken off the record again."""
        self.savers.loader.remember(message, post, responder.user_id)
        if message.flags.ephemeral:
            return
        await announcer.send_claimed(post.draw, partial(announce, responder, message.id))
        if announcer.abandoned:
            await self.savers.forget_unsent(responder, message, announcer)

    async def _draw(
        self, responder: Responder, draft: Draft, proposal: Proposal, announcer: Announcer
    ) -> Post:
        author, language = responder.user_id, responder.say.language

        def work() -> Post:
            entrants, options = proposal.to_post(), proposal.decisions.options
            draw = make_draw(entrants, options, draft.random_lot, self.jobs.check_lot_time)
            is_copy = isinstance(entrants, Draw)
            draw = replace(draw, author=author, language=language, is_copy=is_copy)
            return compose(announcer.claim(as_newly_posted(draw)))

        return await self.jobs.run(work)


def _posted_lines(say: Wording, proposal: Proposal) -> list[str]:
    """A new draw may be a side event, and the old post is then the main one's only record."""
    saved, decisions = proposal.saved_draw, proposal.decisions
    if not saved or (decisions.redraws and not saved.ready):
        return [say("preview.posted")]
    link = decisions.source.post_link
    where = [say("preview.old_post", link=link)] if link else []
    return [say("preview.redrawn" if decisions.redraws else "preview.copied"), *where]
