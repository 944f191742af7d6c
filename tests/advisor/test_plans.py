"""Whatever a card offers its owner, the rules accept."""

from random import Random

import pytest

from bot.controls import picked
from bot.rules.events import Breach
from tests.machine import within_discords_limits
from tests.table import Table

KITS = {
    "modern": ["pistol knife", "smg frag x2", "sword shield", "bow", "spear revolver ammo=1", ""],
    "1986": ["pistol dagger", "smg frag x2", "sword", "longbow", "spear revolver ammo=1", "gp machinegun", ""],
}


def offered(reply):
    lines = [button.line for button in reply.buttons if not button.disabled]
    lines += [picked(menu.line, [option.value]) for menu in reply.menus for option in menu.options]
    return [line for line in lines if not line.startswith(("/undo", "/log", "/fight end", "/char"))]


def owner(state, line):
    """Of whoever the control acts for."""
    if state.waiting:
        who = state.combatants[max(state.waiting, key=lambda waiting: waiting.number).attack.target]
    else:
        named = (who for who in state.combatants.values() if f"by={who.rank}" in line.split())
        who = next(named, state.combatants.get(state.fight.up))
    return who.owner if who and who.owner else "gm"


async def set_up(table, random, edition):
    await table.setup("/table gm me", f"/table edition {edition}")
    speed = "speed=4" if edition == "1986" else ""
    for user in ("amy", "bob"):
        await table.say(f"/char new {user.title()} {random.choice(KITS[edition])} {speed}", user)
    for name in ("Thug", "Goon"):
        await table.say(f"/npc {name} {random.choice(KITS[edition])}")
    if layout := random.choice(["", "open", "street", "room"]):
        await table.setup(f"/map ready {layout}", "/map cover mud G3:G6", "/map cover broken F4")
    await table.say("/fight start")


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("edition", KITS)
async def test_whatever_is_offered_is_accepted(store, edition, seed):
    random = Random(seed)
    table = Table(store, Random(seed))
    await set_up(table, random, edition)
    panel = None
    for _ in range(120):
        state = await table.state()
        (card,) = table.live()
        if state.fight is None or not offered(card.reply):
            break
        line = random.choice(offered(panel or card.reply))
        said = await table.say(line, owner(state, line), table="1")
        within_discords_limits(said.reply)
        assert not said.every(Breach), line
        panel = said.reply if said.reply.envelope.in_place and not said.reply.envelope.dismisses else None
