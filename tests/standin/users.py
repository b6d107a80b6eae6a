"""A user's side of the stand-in: typing commands, pressing buttons and filling in forms.

Each takes who is acting and where: `user`, `permissions`, `locale`, `server` (None for a DM)
and `thread` or `voice`; `channel` to cut its payload down; and `forced_private`, for a server
that denies Use External Apps. The bot is not in a server whose index is past the gateway's count.
"""

import asyncio
import re

from tests.standin import payloads
from tests.standin.exchange import IDS, Exchange

COMMAND, COMPONENT, FORM = 2, 3, 5
SELECT, TEXT_INPUT, USER_SELECT, TEXT_DISPLAY, LABEL, RADIO_GROUP = 3, 4, 5, 10, 18, 21
OPTION_TYPES = {str: 3, int: 4, bool: 5, bytes: 11}
WHO = ("user", "permissions", "locale", "server", "thread", "voice", "channel", "forced_private")


class Users:
    def add_person(self, username, name=None, nickname=None, member=True, bot=False, id_=None):
        """Bots keep their old names, so one may share a person's username."""
        people = (it for it in self.people.values() if not (bot or it["bot"]))
        assert all(it["username"] != username for it in people), "Name is taken"
        id_ = id_ or 10**17 + next(IDS)
        self.people[id_] = payloads.user(id_, username) | {"global_name": name, "bot": bot}
        if member:
            self.nicknames[id_] = nickname
        return id_

    async def send(self, name, filename="roster.csv", resolve=False, **options):
        """Types a slash command. A bytes option is uploaded as a file."""
        who = {key: options.pop(key) for key in WHO if key in options}
        mentioned = re.findall(r"<@!?(\d+)>", options.get("players", "")) if resolve else ()
        resolved = self._resolved(map(int, mentioned)) | {"attachments": {}}
        data = {"id": "1", "name": name, "type": 1, "options": [], "resolved": resolved}
        for key, value in options.items():
            option = {"name": key, "type": OPTION_TYPES[type(value)], "value": value}
            if isinstance(value, bytes):
                attachment = self.attach(filename, value)
                resolved["attachments"][attachment["id"]] = attachment
                option["value"] = attachment["id"]
            data["options"].append(option)
        return await self._interact(COMMAND, data, who)

    async def ask(self, name, **options):
        return await self.settle(await self.send(name, **options))

    async def ask_about(self, name, content="", files=None, forwarded=False, **who):
        """Uses a message command, on a message that has the stand-in's reactions."""
        mentioned = [int(it) for it in re.findall(r"<@!?(\d+)>", content)]
        message = payloads.message(
            next(IDS),
            content=content,
            mentions=[self.people[id_] for id_ in mentioned if id_ in self.people],
            attachments=[self.attach(*file) for file in (files or {}).items()],
            reactions=payloads.reactions(self.reactions),
        )
        if forwarded:
            snapshots = [{"message": message}]
            message = payloads.message(next(IDS), message_snapshots=snapshots)
            message["message_reference"] = {"type": 1, "channel_id": "9", "message_id": "9"}
        return await self.ask_about_payload(name, message, **who)

    async def ask_about_payload(self, name, message, **who):
        resolved = {"messages": {message["id"]: message}}
        data = {"id": "1", "name": name, "type": 3, "target_id": message["id"]}
        return await self.settle(await self._interact(COMMAND, data | {"resolved": resolved}, who))

    async def press(self, message, button, wait=True, **who):
        """By its label or its id."""
        data = {"custom_id": message.buttons.get(button, button), "component_type": 2}
        assert not message.components.get(data["custom_id"], {}).get("disabled")
        exchange = await self._interact(COMPONENT, data, who, message)
        return await self.settle(exchange) if wait else exchange

    async def choose(self, message, *labels, menu=None, wait=True, **who):
        """Leaves exactly these options ticked. `menu` is a placeholder, if they do not tell."""
        (select,) = (
            it
            for it in message.components.values()
            if "options" in it and menu in (None, it.get("placeholder"))
            if set(labels) <= {option["label"] for option in it["options"]}
        )
        data = {"custom_id": select["custom_id"], "component_type": 3}
        data["values"] = _values(select, labels)
        exchange = await self._interact(COMPONENT, data, who, message)
        return await self.settle(exchange) if wait else exchange

    async def submit(self, opened, *values, wait=True, **named):
        """Fills in the form that an earlier exchange opened, field by field or by their ids."""
        who = opened.who | {key: named.pop(key) for key in WHO if key in named}
        if values:
            named = dict(zip(opened.fields, values, strict=True))
        assert named.keys() <= opened.fields.keys()
        data = {"custom_id": opened.modal["custom_id"], "components": []}
        data["components"] += [{"type": TEXT_DISPLAY, "id": 1} for _ in opened.notes]
        for id_, field in opened.fields.items():
            if field["type"] == TEXT_INPUT:
                filled = {"value": named.get(id_, field.get("value", ""))}
            elif field["type"] == RADIO_GROUP:
                filled = {
                    "value": {it["label"]: it["value"] for it in field["options"]}[named[id_]]
                }
            elif field["type"] == USER_SELECT:
                filled = {"values": [str(it) for it in named.get(id_, ())]}
                data["resolved"] = self._resolved(named.get(id_, ()))
            else:
                filled = {"values": _values(field, named.get(id_, ()))}
            component = {"type": field["type"], "custom_id": id_} | filled
            data["components"].append({"type": LABEL, "component": component})
        exchange = await self._interact(FORM, data, who, opened.source)
        return await self.settle(exchange) if wait else exchange

    async def submit_unopened(self, message, custom_id, fields, **who):
        """Sends a form that an earlier process opened. A field is its text, or a menu's values."""
        components = [
            {"type": TEXT_INPUT, "custom_id": id_, "value": filled}
            if isinstance(filled, str)
            else {"type": SELECT, "custom_id": id_, "values": filled}
            for id_, filled in fields.items()
        ]
        labels = [{"type": LABEL, "component": component} for component in components]
        data = {"custom_id": custom_id, "components": labels}
        return await self.settle(await self._interact(FORM, data, who, message))

    async def settle(self, exchange):
        await asyncio.wait_for(exchange.settled.wait(), 120)
        return exchange

    def _resolved(self, ids):
        users = {str(id_): self.people[id_] for id_ in ids}
        members = {
            id_: payloads.member(None, self.nicknames[int(id_)])
            for id_ in users
            if int(id_) in self.nicknames
        }
        return {"users": users, "members": members}

    async def _interact(self, type_, data, who, source=None):
        user, server = who.get("user", payloads.USER_ID), who.get("server", 0)
        person = self.people.get(user) or payloads.user(user, "player")
        member = payloads.member(person, self.nicknames.get(user), who.get("permissions", 0))
        interaction = payloads.interaction(next(IDS), type_, data, who.get("locale", "en-US"))
        interaction |= payloads.place(member, server, who.get("thread"), who.get("voice"))
        interaction["channel"] = who.get("channel", interaction["channel"])
        is_in_server = server is not None and server < self.gateway.servers
        owners = {"0": interaction["guild_id"]} if is_in_server else {"1": str(user)}
        interaction["authorizing_integration_owners"] = owners
        interaction["app_permissions"] = str(self.bot_permissions)
        if source:
            interaction["message"] = self.payload(source)
        exchange = self.exchanges[interaction["token"]] = Exchange(source, who)
        exchange.interaction = interaction
        await self.gateway.interact(interaction, server)
        return exchange

    async def deliver_again(self, exchange, server):
        """Gives the same interaction to another shard, as if two instances had both deferred it."""
        interaction = exchange.interaction | {"token": exchange.interaction["token"] + "-again"}
        interaction["guild_id"] = str(payloads.guild_id(server))
        again = self.exchanges[interaction["token"]] = Exchange(exchange.source, exchange.who)
        await self.gateway.interact(interaction, server)
        return again


def _values(select, labels):
    assert select.get("min_values", 1) <= len(labels) <= select["max_values"] or not labels
    values = {option["label"]: option["value"].strip() for option in select["options"]}
    return [values[label] for label in labels]
