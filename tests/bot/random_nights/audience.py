"""What people believe: somebody who reads the whole channel, and members who read their pings."""

import re
from collections import Counter
from dataclasses import dataclass

TAKEN_BACK = ("Reopened: ", "Undone: ")
_PAIR = re.compile(r"(?:.*[:*] )?(.+?) (v|beat) (.+?)(?: · .*)?")


@dataclass
class Ping:
    kind: str
    pair: tuple
    line: str
    meetings: int  # The pair had this many results between them at the time.
    played_in: tuple | None = None  # The match that was called has since been played.


class Audience:
    def __init__(self):
        self.by_name, self.by_account = {}, {}
        self.results, self.calls, self.champion = Counter(), set(), None
        self.last_pings, self.just_pinged = {}, {}
        self.raw_results, self.call_messages = {}, []
        self.known_ready = {}

    def read(self, messages, event):
        for person in event.seats.values():
            self.by_name[event.name(person)] = person
            self.by_account |= dict.fromkeys(event.accounts(person), person)
        self.just_pinged = {}
        for message in messages:
            for account in message.pinged:
                lines = [it for it in message.text.splitlines() if "now played by" not in it]
                assert "".join(lines).count(f"<@{account}>") <= 1, message.text
                if f"<@{account}>" not in "".join(lines):
                    assert re.search(rf"now played by [^,]*<@{account}>", message.text)
                    self.last_pings[account] = Ping("place", (), message.text, 0)
            for line in message.text.splitlines():
                self._read_line(line, message, event)

    def _person(self, text):
        if mention := re.match(r"<@(\d+)>", text):
            return self.by_account[int(mention[1])]
        return self.by_name[text.partition(" (<@")[0].replace("\\", "")]

    def _read_line(self, line, message, event):
        if crowned := re.match(r"🏆 \*\*(.*)\*\* is", line):
            self.champion = self._person(crowned[1])
        elif "not over after all" in line or "with no champion" in line:
            self.champion = None
        elif (found := _PAIR.fullmatch(line)) and not line.startswith("-#"):
            pair = self._person(found[1]), self._person(found[3])
            if found[2] == "v":
                kind = "off" if "Called off" in line else "call"
            else:
                kind = "taken back" if line.startswith(TAKEN_BACK) else "result"
            if "whose place has passed on" in line:
                kind = "passed on"
            else:
                self._believe(kind, pair, line, message)
            for account in (it for it in message.pinged if f"<@{it}>" in line):
                ping = Ping(kind, pair, line, _meetings(event, pair))
                self.last_pings[account] = self.just_pinged[account] = ping

    def _believe(self, kind, pair, line, message):
        self.calls.discard(frozenset(pair))
        if kind == "call":
            self.calls.add(frozenset(pair))
            self.call_messages.append((message, pair))
        elif kind == "result":
            self.results[pair] += 1
            self.raw_results[pair] = line
        elif kind == "taken back":
            assert self.results[pair], line
            self.results[pair] -= 1

    def note_played(self, match, pair):
        """Two players know that they have played, whoever enters the result."""
        for ping in self.last_pings.values():
            if ping.kind == "call" and {*ping.pair} == {*pair}:
                ping.played_in = match

    def check(self, event):
        """An offline draw tells the channel nothing but its ending."""
        assert self.champion is (None if event.ready else event.champion)
        if not event.is_online:
            return
        assert +self.results == Counter(event.results.values())
        assert self.calls == set(map(frozenset, event.ready.values()))
        for account, ping in self.last_pings.items():
            assert _is_true(ping, account, event), f"The last ping of {account}: {ping.line}"
        for match, pair in event.ready.items():
            is_new = {*self.known_ready.get(match, ())} != {*pair}
            for account in event.accounts(*pair):
                ping = (self.just_pinged if is_new else self.last_pings).get(account)
                assert ping and (ping.kind, {*ping.pair}) == ("call", {*pair}), (account, ping)
        self.known_ready = event.ready


def _meetings(event, pair):
    return sum({*result} == {*pair} for result in event.results.values())


def _is_true(ping, account, event):
    if ping.kind == "place":
        return True
    is_theirs = account in event.accounts(*ping.pair)
    if ping.kind == "passed on":
        return not is_theirs
    is_ready = {*ping.pair} in map(set, event.ready.values())
    if not is_theirs:  # Their place has passed on, and they must not be left with a call to play.
        return ping.kind != "call" or ping.played_in
    if ping.kind == "call":
        return is_ready or {*event.results.get(ping.played_in, ())} == {*ping.pair}
    if ping.kind == "result":
        return ping.pair in event.results.values()
    return not is_ready and _meetings(event, ping.pair) <= ping.meetings
