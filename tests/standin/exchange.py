"""One interaction, and what the bot's requests have made of it so far."""

import asyncio
from dataclasses import dataclass, field
from itertools import count

from tests.standin import rules
from tests.standin.rules import EPHEMERAL, Rejected

MESSAGE, DEFER, DEFER_UPDATE, MODAL = 4, 5, 6, 9
FIRST_ANSWER_SECONDS = 3
IDS = count(100_000)  # Like Discord's, these are later than any id in a stored record.


@dataclass(eq=False)
class Message:
    private: bool
    thinking: bool = True
    body: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)
    id: int = field(default_factory=lambda: next(IDS))
    uploads: int = 0  # each one gives its attachments new ids
    edits: int = 0
    is_old: bool = False  # over an hour

    @property
    def text(self):
        return self.body.get("content")

    @property
    def pinged(self):
        allowed = self.body["allowed_mentions"]
        assert allowed["parse"] == []
        return {int(it) for it in allowed.get("users", ()) if f"<@{it}>" in self.text}

    @property
    def components(self):
        rows = self.body.get("components") or []
        return {it["custom_id"]: it for row in rows for it in row["components"]}

    @property
    def buttons(self):
        return {it["label"]: id_ for id_, it in self.components.items() if "label" in it}

    def write(self, body, files):
        rules.check_message(self.body | body, files)
        if files or "attachments" in body:  # an edit keeps only the attachments that it lists
            self.files, self.uploads = files, self.uploads + 1
        self.thinking, self.body, self.edits = False, self.body | body, self.edits + 1
        return self


class Exchange:
    def __init__(self, source=None, who=None):
        self.source = source  # the message whose button was pressed
        self.who = who or {}
        self.forces_private = self.who.get("forced_private", False)
        self.messages, self.original, self.modal = [], None, None
        self.acknowledged = self.deferred = False
        self.settled = asyncio.Event()  # the user has a form or a finished message to look at
        self.started, self.seconds = _now(), None

    @property
    def reply(self):
        (only,) = (it for it in self.messages if it not in self.announcements)
        return only

    @property
    def announcements(self):
        """Public follow-ups that are only text."""
        others = (it for it in self.messages if it is not self.original)
        return [it for it in others if not it.private and not it.files]

    @property
    def fields(self):
        fields = (it["component"] for it in self.modal["components"] if "component" in it)
        return {field["custom_id"]: field for field in fields}

    @property
    def notes(self):
        """Returns the form's plain texts."""
        return [it["content"] for it in self.modal["components"] if "content" in it]

    @property
    def edits_an_old_message(self):
        return self.original is not None and self.original.is_old

    @property
    def has_expired(self):
        """A token whose first answer missed the deadline is invalid from then on."""
        return not self.acknowledged and _now() - self.started > FIRST_ANSWER_SECONDS

    def _new_message(self, body):
        return Message(private=self.forces_private or bool(body.get("flags", 0) & EPHEMERAL))

    def respond(self, body, files):
        if self.acknowledged:
            raise Rejected("Interaction has already been acknowledged.", code=40060)
        data = body.get("data") or {}
        if body["type"] == MODAL:
            rules.check_modal(data)
            self.modal = data
        elif body["type"] == DEFER_UPDATE:
            self.original = self.source
        else:
            message = self._new_message(data)
            self.original = message.write(data, files) if body["type"] == MESSAGE else message
            self.messages.append(message)
        self.acknowledged, self.deferred = True, body["type"] in (DEFER, DEFER_UPDATE)
        if not self.deferred:
            self._settle()
        return self.original

    def fetch(self, body, files):
        return self._require_original()

    def edit(self, body, files):
        message = self._require_original().write(body, files)
        # An edit of a public post is followed by a word to the organiser.
        is_interim = message.text == "…" or message.text.startswith("Looking up")
        if not is_interim and (message.private or message is not self.source):
            self._settle()
        return message

    def delete(self, body, files):
        self.messages.remove(self._require_original())
        self.original = None
        self._settle()

    def follow_up(self, body, files):
        # The strictest reading of Discord: the original must exist, and while it is "thinking…"
        # a follow-up takes its place and its audience.
        if self._require_original().thinking:
            return self.edit(body, files)
        message = self._new_message(body).write(body, files)
        self.messages.append(message)
        if message.private and self.original.text != "…":
            self._settle()
        return message

    def _require_original(self):
        if self.original is None:
            raise Rejected("Unknown Message", 404, 10008)
        return self.original

    def _settle(self):
        self.seconds = self.seconds or _now() - self.started
        self.settled.set()


def _now():
    return asyncio.get_running_loop().time()
