"""An evening of random play in which every secret holds a marker, and the players look everywhere for those."""

import re

from bot.engine import pinned_board
from bot.engine.autocomplete import suggest
from tests.table import Table
from tests.world import SECRET, cast, random_line

# Who may see each marker, beside the GM.
AUDIENCES = {"zebra": (), "poison": (), "okapi": ("amy",), SECRET: ()}
SECRETS = (
    "/roll Amy PC secret # zebra",
    "/roll 2d6 zebra blind",
    "/roll 1d6 okapi secret @amy",
    "/log note secret zebra",
    "/log note @amy secret okapi",
    '/char Amy note="zebra" secret',
    '/mark Amy "zebra" -2 secret',
    '/mark Bob "zebra" -1 for 2 rounds secret',
    '/mark party Guard "zebra" wound +1 every 2 rounds for 3 rounds secret',
    "/wound Thug1 +1 secret # zebra",
    "/clock Zebra 2 every round secret",
    "/clock Zebra +1",
    "/time 1 minute secret # zebra",
    "/attack Bob pistl blind as=Thug1 # zebra",
    "amy: /roll stealth secret # okapi",
    "amy: /attack Thug2 secret # okapi",
    "amy: /attack Thug3 knife secret # okapi",
    "amy: /act queue attack Thug1 secret # okapi",
    "amy: /log note secret okapi",
    "amy: /wound me -1 secret # okapi",
)
POISONS = {"modern": "/hazard Bob poison DC2 every 1 minute secret", "1986": "/hazard Bob poison A secret"}
GOING_ON = ("/next", "/next", "/time 2 minutes", "/undo", "/undo redo", "/fix +1", "/table allow", "/roll again")
PRYING = (
    "/log",
    "/log file",
    "/log notes",
    "/log search a",
    "/log recap",
    "/clock",
    "/char loot",
    "/party",
    "/char Amy",
    "/char Bob",
    "/char edit",
    "/export",
    "/time",
    "/turn",
    "/odds WP",
)
# These show a secret on purpose, or hold a marker in the open.
_TELLING = re.compile(r"reveal|open|player|owner|poison|table (gm|forget|reset)|lookup|help|odds fight")
_LISTS_HAZARDS = re.compile("Which hazard")


def _texts(reply):
    reply = reply.later() if reply.later else reply
    yield reply.text
    yield from (f"{button.label} {button.line}" for button in reply.buttons)
    yield from map(str, (*reply.menus, reply.form))
    yield from (file.alt or file.content.decode() for file in reply.files)
    if reply.picture:
        yield reply.picture().alt


class Nosy(Table):
    def check(self, text, user, line):
        """A blank user is the whole channel."""
        for marker, audience in AUDIENCES.items():
            leaked = user not in ("gm", *audience) and re.search(rf"\b{marker}\b", text, re.IGNORECASE)
            assert not leaked, f"{line} shows {marker} to {user or 'everyone'}: {text}"

    async def watch(self, line, user, **fields):
        said = await self.attempt(line, user, **fields)
        for part in (said.reply, *said.reply.then):
            reader = "gm" if part.revises and part.private else user if part.private else ""
            if not _LISTS_HAZARDS.match(part.text):
                self.check("\n".join(_texts(part)), reader, line)
        return said

    async def pry(self, random):
        user = random.choice(["amy", "bob"])
        number = (await self.game.store.load(self.channel)).number
        for line in (*random.sample(PRYING, 2), f"/log {number}", f"/log {number} card", f"/roll again {number}"):
            await self.watch(line, user)
        typed = random.choice(["/mark me not ", "/mark ", "/roll ", "/log "])
        self.check(" ".join(await suggest(self.game, self.request(typed, user))), user, typed)
        _, board = await pinned_board.current(self.game, self.channel)
        self.check("\n".join(_texts(board)) if board else "", "", "the board")

    async def evening(self, random, edition, steps):
        await self.setup(*cast(edition), "/party pin")
        if random.random() < 0.7:
            await self.setup("/fight start")
        for _ in range(steps):
            chance = random.random()
            if chance < 0.4:
                user, _, line = random.choice((*SECRETS, POISONS[edition])).rpartition(": /")
                user = user or "gm"
            else:
                user = random.choice(["gm", "gm", "amy", "bob"])
                line = random.choice(GOING_ON) if chance < 0.75 else random_line(random, edition, user)
                if _TELLING.search(line):
                    continue
            said = await self.watch(line, user)
            ways = [way for way in said.buttons.values() if not _TELLING.search(way) and "table yes" not in way]
            if ways and random.random() < 0.6:
                await self.watch(random.choice(ways), user, table=self.channel)
            if random.random() < 0.1:
                self.game.store.drop_caches()
            if random.random() < 0.4:
                await self.pry(random)
