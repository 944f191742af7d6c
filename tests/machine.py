"""What must hold after any command, for the stateful test and the fuzzer."""

import json
import re

from bot.discord_app import messages
from bot.formats import table_export
from tests.table import Table
from tests.world import HIDDEN, SECRET

_ECHOING = ("/log note", "/char rename", "/npc", "/char new", "/char add", "/char load", "/fight save", "/roll save")


def within_discords_limits(reply):
    if reply.form:
        assert len(messages.custom_id("9" * 20, reply.form.line)) <= 100
        return
    sent = messages.message(reply)
    assert reply.page or 0 < len(sent["content"].encode("utf-16-le")) <= 2 * 2000
    assert "embed" not in sent or len(sent["embed"].description.encode("utf-16-le")) <= 2 * 4096
    controls = [*reply.buttons, *reply.menus]
    assert all(len(messages.custom_id("9" * 20, control.line)) <= 100 for control in controls)
    shown = sent["view"].walk_children() if controls else ()
    assert len([item for item in shown if hasattr(item, "custom_id")]) == len(controls)
    for menu in reply.menus:
        assert menu.of or 0 < len({option.value for option in menu.options}) == len(menu.options) <= 25, menu
        assert all(len(option.value) <= 100 for option in menu.options)
    for part in reply.then:
        within_discords_limits(part)


class Watched(Table):
    """Checks every reply, and tries out undo after every change."""

    buttons = ()
    exposed = False  # the GM has chosen to show the secrets

    async def step(self, line, user, undo=False):
        before = await self.state()
        said = await self.attempt(line, user)
        after = await self.state()
        within_discords_limits(said.reply)
        seated = (await self.game.store.load(self.channel)).seats.gms == ("gm",)
        self.exposed |= not seated
        self.exposed |= user == "gm" and bool(
            re.search(rf"\b(open|reveal|player|owner)\b|#.*{HIDDEN}", line, re.DOTALL)
        )
        # A hidden NPC who strikes a blow is revealed by it.
        is_in_sight = HIDDEN in after.combatants and not after.combatants[HIDDEN].out_of_sight
        self.exposed |= user == "gm" and line.startswith("/attack") and is_in_sight
        # Somebody who types the name themselves, or gives it to another, has not been told it.
        self.exposed = self.exposed or (
            HIDDEN in line and (user != "gm" or f"/{line.lstrip('/')}".startswith(_ECHOING))
        )
        if (user != "gm" or not said.private) and not self.exposed:
            texts = [
                said.text,
                *said.buttons,
                *said.buttons.values(),
                str(said.menus),
                *(f.alt or f.content.decode() for f in said.reply.files),
            ]
            assert not re.search(rf"\b{SECRET}\b|{HIDDEN}", " ".join(texts)), (line, said.text)
            for entry in await self.game.store.recent(self.channel, 1):
                logged = await self.attempt(f"/log {entry.number}", "eve")
                assert not re.search(rf"\b{SECRET}\b|{HIDDEN}", logged.text), (line, logged.text)
        assert not (said.failed and after != before), line
        self.buttons = tuple(said.buttons.values()) or self.buttons
        if not (undo and seated and after != before) or self.game.ending.call.outcome.forgets_caller:
            return
        (entry,) = await self.game.store.recent(self.channel, 1)
        if entry.kind == "change" and len(entry.lines) == 1 and not entry.joined:
            await self.say("/undo")
            assert await self.state() == before, line

    async def survives_a_restart_and_an_export(self):
        """Even if some other program has put the export's keys in another order."""
        state = await self.state()
        self.game.store.drop_caches()
        assert await self.state() == state
        other = Table(self.game.store, channel=f"copy {self.request('').id}")
        await other.say("/table gm me")
        await other.say("/import", upload=json.dumps(json.loads(table_export.write(state)), sort_keys=True).encode())
        copy = await other.state()
        assert copy == state
        assert list(copy.combatants) == list(state.combatants)
