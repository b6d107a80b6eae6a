"""What a draft comes to: the entrants that Post would draw, or why it cannot.

The preview and the post are both made from a proposal, and nothing here waits for Discord.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from bot.files.opening import ReadResult
from bot.posts.creating.decisions import Decisions
from bot.posts.creating.linking import (
    Linking,
    accounts_of,
    check_typed_links,
    link,
    with_usernames_as_mentions,
)
from bot.posts.members import MAX_IDS, Members, within_limits
from bot.posts.naming import mentioned_in, named_roster, require_names, spelled_out
from core import Pairing, Player, Refusal
from core.accounts import Account, SignUp
from core.draw import Draw
from core.draw.making import arrange, same_players
from core.roster.editing import edited
from core.roster.reader import Roster


@dataclass
class Proposal:
    decisions: Decisions
    file: ReadResult
    roster: Roster | None = None  # These are the players as Edit has them, with nobody linked yet.
    newcomers: list[str] = field(default_factory=list)  # These edited lines match nobody.
    linking: Linking = field(default_factory=Linking)
    # A proposal ends with one of these three.
    entrants: Roster | Draw | None = None
    refusal: Refusal | None = None
    unasked: list[Account] = field(default_factory=list)  # These must be looked up first.

    @property
    def saved_draw(self) -> Draw | None:
        return self.file.entrants if isinstance(self.file.entrants, Draw) else None

    @property
    def is_adjacent(self) -> bool:
        options = self.decisions.options
        as_written = bool(self.roster and options.pairs_as_written(self.roster.notes))
        return options.pairing == Pairing.ADJACENT or as_written

    @property
    def has_typed_links(self) -> bool:
        players = self.roster.players if self.roster else ()
        return any(isinstance(player, SignUp) for player in players)

    def to_post(self) -> Roster | Draw:
        if self.refusal:
            raise self.refusal
        assert self.entrants
        return self.entrants


class _Unasked(Exception):
    """Ends the work on a proposal until the accounts in its `unasked` have been looked up."""


def propose(decisions: Decisions, file: ReadResult, members: Members) -> Proposal:
    proposal = Proposal(decisions, file)
    with suppress(_Unasked):
        _Proposer(proposal, members).run()
    return proposal


class _Proposer:
    def __init__(self, proposal: Proposal, members: Members) -> None:
        self.proposal, self.members = proposal, members
        self.file, self.decisions = proposal.file, proposal.decisions

    def run(self) -> None:
        try:
            entrants = self._entrants()
            arrange(entrants, self.decisions.options)  # The options may not suit these players.
            self.proposal.entrants = entrants
        except Refusal as refusal:
            refusal.drop_frames()
            self.proposal.refusal = self._with_names(refusal)

    def _entrants(self) -> Roster | Draw:
        saved, edits = self.proposal.saved_draw, self.decisions.edits
        if saved and not self.decisions.redraws:
            self._require_people(saved.players.values())
            return saved
        roster = same_players(saved) if saved else self._as_read()
        self.proposal.roster = roster
        if edits is not None:
            self.proposal.roster = self._named(edited(roster, edits))
            self.proposal.newcomers = _newcomers(roster, self.proposal.roster)
        elif roster.repeats:
            raise roster.repeats
        return self._linked(self.proposal.roster)

    def _as_read(self) -> Roster:
        """Repeated names are no refusal yet, because the edits may have mended them."""
        roster = self.file.entrants if self.file.has_repeats else self.file.roster_or_draw()
        assert isinstance(roster, Roster)
        return roster if roster.repeats else self._named(roster)

    def _named(self, roster: Roster) -> Roster:
        if not (ids := mentioned_in(f"{it.name} {it.team}" for it in roster.players)):
            return roster
        self._require(ids)
        require_names(self.members, ids)
        return named_roster(self.members, roster)

    def _linked(self, roster: Roster) -> Roster:
        if not self.decisions.options.online:
            return roster
        given = (it for player in roster.players for _, it in accounts_of(player) if it)
        accounts, over_limit = within_limits(given)
        self._require(accounts)
        self._require_people(roster.players)
        roster = self._named(with_usernames_as_mentions(roster, self.members))
        linked, self.proposal.linking = link(roster, self.members, over_limit)
        check_typed_links(roster, self.proposal.linking)
        return linked

    def _require_people(self, players: Iterable[Player]) -> None:
        """A saved draw has only its members' ids, and an online preview shows who they are."""
        ids = [id_ for player in players for id_ in player.members][:MAX_IDS]
        self._require(ids if self.decisions.options.online else ())

    def _require(self, accounts: Iterable[Account]) -> None:
        self.proposal.unasked = self.members.unasked(accounts)
        if self.proposal.unasked:
            raise _Unasked

    def _with_names(self, refusal: Refusal) -> Refusal:
        """Puts people's names in place of the mentions that a refusal quotes."""
        name, repeats = refusal.values.get("name"), refusal.values.get("repeats")
        named = repeats if isinstance(repeats, tuple) else ((0, str(name)),)
        self._require(mentioned_in(text for _, text in named if "<@&" not in text))
        spelled = tuple((line, spelled_out(self.members, text)) for line, text in named)
        if repeats:
            refusal.values["repeats"] = spelled
        elif name:
            refusal.values["name"] = spelled[0][1]
        return refusal


def _newcomers(before: Roster, after: Roster) -> list[str]:
    """Returns the added names, if a mistyped one could have lost a team or an account."""
    if not any(it.team or it.members or isinstance(it, SignUp) for it in before.players):
        return []
    known = set(before.players)
    plain = (it for it in after.players if it == Player(it.name) and it not in known)
    return [player.name for player in plain if not accounts_of(player)]
