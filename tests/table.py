"""A table for tests: the real command layer and store, with dice that a test can script."""

from itertools import count
from random import Random

from msgspec.structs import replace

from bot.console.screen import Screen
from bot.engine.game import APOLOGY, Game
from bot.engine.request import Place, Request
from bot.markup import unmarked
from bot.rules.events import Breach, Check, Impossible, Note

_ids = count(1)
_ON_CARDS = {"End turn", "Take it", "Let it pass", "End the fight", "Rest"}


class Loaded(Random):
    """Gives the scripted faces in order. After them a D100 shows 1 and any other die shows half its sides."""

    def __init__(self):
        super().__init__()
        self.faces = []

    def randint(self, low, high):
        face = self.faces.pop(0) if self.faces else 1 if high == 100 else (high + 1) // 2
        assert low <= face <= high, f"scripted {face} for a D{high}"
        return face


class Labels(dict):
    """A label is also found by how it starts, since it may go on to give a chance."""

    def __missing__(self, start):
        return next(line for label, line in self.items() if label.startswith(start))


class Observed(Game):
    """Keeps how its latest line ended, so that a test can ask what happened and not how it was worded."""

    ending = None

    async def conclude(self, ending):
        self.ending = ending
        return await super().conclude(ending)


def _fits(event, fields):
    named = event.fields if isinstance(event, Note) else {}
    return all(named.get(name, getattr(event, name, None)) == value for name, value in fields.items())


class Said:
    """A reply with any card that follows it, and the events behind it.

    Tests read `text` only where what people can see is the point.
    """

    def __init__(self, reply, ending=None):
        self.reply = reply
        stopped = ending is not None and isinstance(ending.result, Exception)
        self.problem = ending.result if stopped else None
        self.events = [] if stopped or ending is None else [*ending.call.scene.events, *ending.call.scene.details]
        cards = [part for part in reply.then if part.post < 0 and not part.revises]
        parts = [reply, *cards]
        self.card = Said(cards[0]) if cards else self
        self.text = unmarked("\n".join(part.text for part in parts))
        self.full = unmarked("\n".join(part.full_text or part.text for part in parts))
        self.first = self.text.partition("\n")[0]
        self.private = reply.private
        self.failed = reply.tone == "error"
        buttons = [button for part in reversed(parts) for button in part.buttons if not button.disabled]
        self.buttons = Labels((button.label, button.line) for button in buttons)
        self.blue = [button.label for button in buttons if button.primary]
        menus = [menu for part in parts for menu in part.menus]
        self.menus = {menu.placeholder: [option.label for option in menu.options] for menu in menus}
        self.pings = {user for part in parts for user in part.pings}
        self.files = {file.name: file.content for file in reply.files}

    def every(self, kind, **fields):
        """The events of a type that have these fields, in the order in which they happened."""
        return [event for event in self.events if isinstance(event, kind) and _fits(event, fields)]

    def one(self, kind, **fields):
        """The only such event."""
        found = self.every(kind, **fields)
        assert len(found) == 1, f"{len(found)} of {kind.__name__} {fields} in {self.events}"
        return found[0]

    @property
    def roll(self):
        """The first check that is not a minor one, such as an attack's own roll."""
        return self.every(Check, minor=False)[0]

    def noted(self, what, **fields):
        """Whether the rules noted this key or type, with these fields. A rule that the GM has broken counts."""
        events = [event.reason if isinstance(event, Breach) else event for event in self.events]
        return any(_fits(event, {"what": what, **fields}) for event in events)

    def stopped_by(self, what, **fields):
        """Whether the rules refused the line for this reason: a note's key, or an obstacle's type."""
        return isinstance(self.problem, Impossible) and _fits(self.problem.reason, {"what": what, **fields})

    def __contains__(self, text):
        return text.lower() in self.text.lower()

    def __repr__(self):
        return self.full


def mods(modifiers):
    """A roll's modifiers as their steps of Ease Factor, by name."""
    return {mod.name: mod.ef for mod in modifiers}


class Table:
    def __init__(self, store, random=None, channel="1"):
        self.dice = random or Loaded()
        self.game = Observed(store, self.dice)
        self.channel = channel
        self.screen = Screen()

    def request(self, line, user="gm", channel=None, parent="", guild="guild", **fields):
        fields.setdefault("id", str(next(_ids)))
        people = {name: name for name in ("gm", "amy", "bob", "eve")}
        return Request(line, user, Place(channel or self.channel, parent, guild), name=user, people=people, **fields)

    async def attempt(self, line, user="gm", dice=(), **fields):
        """Any answer but a crash."""
        self.dice.faces = list(dice)
        self.game.ending = None
        reply = await self.game.handle(self.request(line, user, **fields))
        assert reply.text != APOLOGY, line
        for part in (reply, *reply.then):
            self.screen.add(user, part)
        return Said(reply.later() if reply.later else reply, self.game.ending)

    async def say(self, line, user="gm", dice=(), **fields):
        """A line that must work, and use up its scripted dice."""
        said = await self.attempt(line, user, dice, **fields)
        assert not said.failed, f"{line}: {said.text}"
        assert not self.dice.faces, f"{line} left {self.dice.faces}: {said.full}"
        return said

    async def tap(self, action, user="gm", dice=(), fails=False):
        """ "Shoot" clicks the newest control with that in its label. "pick …" and "fill …" are as in the console."""
        tap = self.screen.tap(user, action) or self.screen.tap(user, f"click {action}")
        if fails:
            return await self.refused(tap.line, user, table=tap.table, answers=tap.answers)
        return await self.say(tap.line, user, dice, table=tap.table, answers=tap.answers)

    def live(self):
        """The public messages that still have a fight's controls."""
        messages = [Said(replace(reply, then=())) for reply in self.screen.seen_by("")]
        return [said for said in messages if _ON_CARDS & set(said.buttons)]

    async def refused(self, line, user="gm", **fields):
        """A line that must fail, and change nothing."""
        before = await self.state()
        said = await self.attempt(line, user, **fields)
        assert said.failed, f"{line}: {said.text}"
        assert await self.state() == before
        return said

    async def setup(self, *lines):
        """Lines by the GM, or by somebody else as "amy: /char new Amy"."""
        for line in lines:
            user, _, text = line.rpartition(": /")
            await self.say(text, user or "gm")

    async def state(self, key=None):
        return (await self.game.store.load(key or self.channel)).table

    async def who(self, name):
        return (await self.state()).combatants[name]

    async def up(self):
        fight = (await self.state()).fight
        return fight.round, fight.up
