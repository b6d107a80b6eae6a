"""What the organiser and the players do in a random night. Each step says what it meant to do."""

import re
from itertools import count

from tests.bot.journeys import CALL_AGAIN, UNDO, names, posted
from tests.bot.random_nights.audience import Audience
from tests.bot.random_nights.model import Event, Person, Shape
from tests.bot.samples import mentions
from tests.core.played import lines


class RandomNight:
    def __init__(self, night, random):
        self.night, self.server, self.random = night, night.server, random
        self.audience, self.numbers = Audience(), count(1)
        self.earlier = []  # An undo goes back to the last of these events.
        self.must_be_pinged = []
        self.former_accounts = {}  # By person.
        self.diary = []  # A failure shows the end of this.

    @property
    def steps(self):
        """Returns each step with how often it is taken."""
        return {
            self.report: 14,
            self.enter_result: 5,
            self.report_from_an_old_call: 2,
            self.correct: 4,
            self.reopen: 1,
            self.withdraw: 3,
            self.bring_back: 3,
            self.enter_late: 2,
            self.rename: 1,
            self.pass_place_on: 2,
            self.undo: 3,
            self.switch: 1 if self.event.is_online else 10,
            self.call_again: 1,
            self.change_several_things: 4,
        }

    def new_name(self):
        return f"p_{next(self.numbers)}x"  # Discord's Markdown needs the underscore escaped.

    def new_person(self, suffix=""):
        """Most are members, whose usernames are their names without the suffix. A team has more."""
        usernames = [self.new_name() for _ in range(self.pick([1, 1, 2, 3]) if suffix else 1)]
        is_guest = self.random.random() > 0.85
        accounts = () if is_guest else tuple(map(self.server.add_person, usernames))
        return Person(usernames[0] + suffix, accounts)

    def written(self, *accounts):
        usernames = [self.server.people[it]["username"] for it in accounts]
        typed = " ".join(f"@{it}" for it in usernames)
        return self.pick([mentions(accounts), typed, typed.upper()])

    def choose_shape(self, entrants, is_by_lot):
        is_double = self.random.random() < 0.4
        pairing = "seeded" if is_by_lot else self.pick(["seeded", "adjacent"])
        order = lines(2 ** (len(entrants) - 1).bit_length(), pairing)
        seeds = [seed for seed, person in enumerate(entrants, 1) if person]
        has_two_semis = len({4 * order.index(seed) // len(order) for seed in seeds}) == 4
        return Shape(
            is_double, pairing, has_two_semis and not is_double and self.pick([0, 1, 1]) > 0
        )

    async def open(self):
        """The players are typed, or they come from a sign-up form with longer names."""
        suffix, is_by_lot = self.pick(["", " Berg"]), self.random.random() < 0.25
        entrants = [self.new_person(suffix) for _ in range(self.random.randint(5, 24))]
        for _ in range(0 if is_by_lot else self.pick([0, 0, 1, 3])):
            entrants.insert(self.random.randrange(len(entrants)), None)
        shape, title = self.choose_shape(entrants, is_by_lot), self.pick([{}, {"title": "Cup"}])
        self.title = title and "**Cup**"
        options = {"format": "double" if shape.is_double else "single", "pairing": shape.pairing}
        options |= {"online": True, "third_place": shape.has_third, **title}
        options |= {"lot": self.random.randrange(1000)} if is_by_lot else {}
        rows = [
            (it.first_name, self.written(*it.first_accounts)) if it else ("BYE", "")
            for it in entrants
        ]
        if suffix:
            sheet = "\n".join(map(",".join, [("name", "discord"), *rows]))
            self.night.post = await posted(self.server, sheet, **options)
        else:
            typed = ", ".join(accounts or name for name, accounts in rows)
            self.night.post = (await self.server.ask("draw", players=typed, **options)).messages[0]
        if is_by_lot:
            entrants.sort(key=lambda person: names(self.night.post).index(person.first_name))
        self.event = Event(tuple(entrants), shape)
        self.night.read.add(self.night.post)

    def typed(self, person):
        """An organiser may type only the first word of a name."""
        return self.pick([name := self.event.name(person), name.split()[0]])

    def means(self, event):
        self.earlier.append(self.event)
        self.event = event

    def means_result(self, match, winner, loser):
        self.means(self.event.then("won", winner, loser, match))
        self.audience.note_played(match, (winner, loser))

    def pick(self, items):
        return self.random.choice(list(items)) if items else None

    def shuffled(self, pair):
        return self.random.sample(pair, 2)

    def line(self, a, between, b):
        return f"{self.event.name(a)} {between} {self.event.name(b)}"

    async def form(self, button="Results", **fields):
        reply = (await self.night.organise(button, **fields)).reply.text
        self.diary += [f"> {fields}", reply]
        self.reply = reply
        return reply

    async def saved(self, button="Results", **fields):
        reply = await self.form(button, **fields)
        assert reply.startswith("**Saved.**"), (fields, reply)

    async def press_report(self, message, person):
        button = "Results" if message is self.night.post else "Report"
        return await self.server.press(message, button, user=self.pick(self.event.accounts(person)))

    async def report(self):
        """One player or both report, and the second may claim the opposite."""
        event = self.event
        if not (event.is_online and (match := self.pick(event.ready))):
            return
        pair = event.ready[match]
        call = next(it for it, called in self.audience.call_messages[::-1] if {*called} == {*pair})
        members = list(filter(event.accounts, self.shuffled(pair)))[: self.random.randint(1, 2)]
        forms = [await self.press_report(self.pick([call, self.night.post]), it) for it in members]
        for reporter, form in zip(members, forms, strict=True):
            winner, loser = self.shuffled(pair)
            reply = (await self.server.submit(form, winner=event.name(winner))).reply.text
            if match not in self.event.results:
                self.means_result(match, winner, loser)
                self.must_be_pinged = [loser] if reporter is winner else []
                assert reply.startswith("**Saved.**"), reply
            else:
                agrees = self.event.results[match][0] is winner
                assert ("**Nothing changed.**" if agrees else "**Nothing was saved.**") in reply

    async def report_from_an_old_call(self):
        event = self.event
        message, pair = self.pick(self.audience.call_messages)
        person = self.pick([it for it in pair if event.accounts(it) and it in event.seats.values()])
        if not (person and message.buttons):
            return
        opened = await self.press_report(message, person)
        if opened.modal:
            (match,) = (it for it in event.ready if {*event.ready[it]} == {*pair})
            winner, loser = self.shuffled(pair)
            await self.server.submit(opened, winner=event.name(winner))
            self.means_result(match, winner, loser)

    async def enter_result(self):
        """One form may tick some results and type others."""
        event, tapped, typed = self.event, [], []
        for match in self.random.sample(
            list(event.ready), min(len(event.ready), self.pick([1, 1, 3]))
        ):
            winner, loser = self.shuffled(event.ready[match])
            if match[:2] == ("final", 2) or (len(self.event.ready) <= 12 and self.pick([0, 1])):
                tapped.append((match, winner, loser))
            else:
                typed.append((match, winner, loser))
        if tapped or typed:
            fields = {"winners": "\n".join(self.line(a, "beat", b) for _, a, b in typed)}
            fields |= {"tapped": [event.name(winner) for _, winner, _ in tapped]} if tapped else {}
            await self.saved(**fields)
            for match, winner, loser in (*tapped, *typed):
                event = event.then("won", winner, loser, match)
                self.audience.note_played(match, (winner, loser))
            self.means(event)

    def pick_result(self):
        """The latest results, and those of a pair who met again, are the likeliest."""
        results = self.event.results
        pairs = list(map(set, results.values()))
        repeated = [it for it in results if pairs.count({*results[it]}) > 1]
        return self.pick([*results, *list(results)[-2:] * 3, *repeated * 5])

    async def follow_advice(self, match, **fields):
        """Sends the form, and then does as each refusal says."""
        (number,) = (number for number, it in self.event.numbered.items() if it == match)
        for _ in range(2):
            if (reply := await self.form(**fields)).startswith("**Saved.**"):
                return
            advice = reply.partition("-# What you typed")[0]
            offered = re.findall(rf"^Match {number}\b.*", advice, re.MULTILINE)
            (fields["reopen"],) = offered or re.findall("“([^”]*)” under Reopen", advice)
        await self.saved(**fields)

    async def correct(self):
        event, match = self.event, self.pick_result()
        if not (match and (reopened := event.without(match)) and match in reopened.ready):
            return
        loser, winner = event.results[match]
        meetings = [
            it for it, pair in (event.results | event.ready).items() if {*pair} == {winner, loser}
        ]
        ways = [self.line(loser, "v", winner), self.line(winner, "v", loser)]
        ways += [""] * (match == meetings[-1])  # With no more said, a result is for the latest.
        if meetings == [match] and event.is_online:
            ways += [it for it in [self.audience.raw_results[loser, winner]] if self.is_current(it)]
        await self.follow_advice(
            match, reopen=self.pick(ways), winners=self.line(winner, "beat", loser)
        )
        self.means(reopened.then("won", winner, loser, match))

    def is_current(self, line):
        """An old line may have a name or an account that has changed since."""
        people = self.event.seats.values()
        now = {
            *(self.event.name(it).split()[0] for it in people),
            *map(str, self.event.accounts(*people)),
        }
        return now.issuperset(re.findall(r"p_\d+x|Alex|\d{18}", line.replace("\\", "")))

    async def reopen(self):
        if (match := self.pick_result()) and (reopened := self.event.without(match)):
            a, b = self.shuffled(self.event.results[match])
            await self.follow_advice(match, reopen=self.line(a, "v", b))
            self.means(reopened)

    async def withdraw(self):
        """Often the last one's opponent does not turn up either."""
        event = self.event
        walked_over = [it for it in event.still_in if it not in sum(event.ready.values(), ())]
        if person := self.pick(event.still_in + walked_over):
            await self.saved("Change", withdraw=self.typed(person))
            self.means(event.then("withdrew", person))

    async def bring_back(self):
        if not (person := self.pick(self.event.withdrawn)):
            return
        name = self.typed(person)
        while not (reply := await self.form("Change", add=name)).startswith("**Saved.**"):
            assert not self.event.then("returned", person).is_possible, reply
            number = re.search(r"while match (\d+)", reply)[1]
            if not (reopened := self.event.without(self.event.numbered[int(number)])):
                return
            await self.saved(reopen=number)
            self.means(reopened)
        self.means(self.event.then("returned", person))
        assert self.event.is_possible

    async def enter_late(self):
        """A guest may have the name that an earlier late entrant has given up."""
        person, taken = self.new_person(), map(self.event.name, self.event.seats.values())
        if "Alex" not in taken and self.random.random() < 0.5:
            person = Person("Alex")
        fields = {"add": person.first_name}
        for account in person.first_accounts:
            typed = [{"add": self.written(account)}] * self.event.is_online
            fields = self.pick([{"members": [account]}, *typed])
        if entered := self.event.with_late_entry(person, before=self.event):
            await self.saved("Change", **fields)
            self.means(entered)
        else:
            assert "no place for a late player" in await self.form("Change", **fields)

    async def rename(self):
        people = list(self.event.seats.values())
        person = self.pick(people + [it for it in people if self.event.name(it) == "Alex"] * 30)
        name = self.new_name()
        await self.saved("Change", rename=f"{self.event.name(person)} > {name}")
        self.means(self.event.then("renamed", person, name))

    def substitution(self, event):
        """Returns a line for Rename, and the event after it. An old account may come back."""
        person = self.pick(
            [*event.seats.values(), *sum(event.ready.values(), ()), *self.former_accounts]
        )
        if person not in event.seats.values():
            return "", event
        held = event.accounts(person)
        new = self.former_accounts.get(person)
        if not new or new in held:
            new = self.server.add_person(self.new_name())
        if (old := self.pick(held)) and self.random.random() < 0.5:
            who, accounts = self.written(old), tuple(new if it == old else it for it in held)
        else:
            who, accounts = event.name(person), (new,)
        self.former_accounts[person] = old
        return f"{who} > {self.written(new)}", event.then("linked", person, accounts)

    async def pass_place_on(self):
        before = self.event
        line, event = self.substitution(before)
        if line and not before.is_online:
            assert "Choose Go online" in await self.form("Change", rename=line)
        elif line:
            await self.saved("Change", rename=line)
            self.means(event)
            people = event.seats.values()
            for account in {*before.accounts(*people)} ^ {*event.accounts(*people)}:
                assert f"<@{account}>" in self.reply
            for old in {*before.accounts(*people)} - {*event.accounts(*people)}:
                assert not (await self.server.press(self.night.post, "Results", user=old)).modal

    async def change_several_things(self):
        """One form may undo, withdraw, substitute, add a player and call again."""
        before, fields = self.event, {"other": []}
        undoes, withdraws, substitutes, adds, calls = (self.pick([0, 1]) for _ in range(5))
        event = start = self.earlier[-1] if undoes and self.earlier else before
        fields["other"] += UNDO * (start is not before)
        if withdraws and (person := self.pick(event.still_in)):
            fields["withdraw"], event = event.name(person), event.then("withdrew", person)
        if substitutes and event.is_online:
            fields["rename"], event = self.substitution(event)
        late = Person(self.new_name())
        if adds and (entered := event.with_late_entry(late, before)):
            fields["add"], event = late.first_name, entered
        if calls and all(it.is_online and it.ready for it in (before, event)):
            fields["other"] += CALL_AGAIN
            self.must_be_pinged = sum(event.ready.values(), ())
        if any(fields.values()):
            await self.saved("Change", **fields)
            self.event = self.earlier.pop() if start is not before else before
            if event is not start:
                self.means(event)

    async def undo(self):
        if self.earlier:
            await self.saved("Change", other=UNDO)
            self.event = self.earlier.pop()

    async def switch(self):
        is_online = not self.event.is_online
        await self.saved("Change", other=["Go online" if is_online else "Go offline"])
        self.means(self.event.then("switched", None, is_online))

    async def call_again(self):
        if self.event.is_online and self.event.ready:
            await self.saved("Change", other=CALL_AGAIN)
            self.must_be_pinged = sum(self.event.ready.values(), ())

    async def take_a_step(self):
        self.must_be_pinged = []
        (step,) = self.random.choices(list(self.steps), self.steps.values())
        self.diary.append(f"> {step.__name__}")
        before, self.reply = self.event, ""
        await step()
        is_one_form = step != self.bring_back
        if is_one_form and self.reply.startswith("**Saved.**"):
            assert self.reply.count("**Called off:**") == len(before.called_off_in(self.event))
