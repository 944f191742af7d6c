"""What holds through random legal fights."""

from random import Random

import pytest

from tests.advisor.test_plans import KITS, offered, owner, set_up
from tests.table import Table


def weapons(state):
    """How many of each there are, carried or on the ground. Grenades get used up."""
    items = [item for who in state.combatants.values() for item in who.weapons] + [lying.item for lying in state.litter]
    return sorted(item.name for item in items for _ in range(item.count) if "Grenade" not in item.name)


@pytest.mark.parametrize("seed", range(20, 26))
@pytest.mark.parametrize("edition", KITS)
async def test_a_random_fight(store, edition, seed):
    random = Random(seed)
    table = Table(store, Random(seed))
    await set_up(table, random, edition)
    start = await table.state()
    first = (await store.load("1")).number
    panel = None
    for _ in range(90):
        before = await table.state()
        (card,) = table.live()
        if not offered(card.reply):
            break
        line = random.choice(offered(panel or card.reply))
        said = await table.say(line, owner(before, line), table="1")
        panel = said.reply if said.reply.envelope.in_place and not said.reply.envelope.dismisses else None
        state = await table.state()
        assert weapons(state) == weapons(start), line
        assert len(set(state.fight.acted)) == len(state.fight.acted), line
        assert state.fight.up not in state.fight.acted, line
        for who in state.combatants.values():
            assert all(map(who.carried, who.hands)), line
            if state.fight.turn == before.fight.turn:
                assert 0 <= who.pulse.ap <= before.combatants[who.name].pulse.ap, line
    while (await store.changes("1", limit=1))[0].entry.number > first:
        await table.say("/undo")
    assert await table.state() == start


@pytest.mark.parametrize("ground", ["open", "sand", "mud", "flooded mud"])
@pytest.mark.parametrize("gravity", [1, 1.5, 2])
async def test_metres_and_hexes_cost_the_same(classic, ground, gravity):
    await classic.setup(f"/table gravity {gravity}", "/npc Runner ST20 speed=40", "/map new 1x12", "/fight start")
    await classic.setup(f"/map cover {ground} A1:A12", "/map place Runner A1 S")
    for metres in range(1, 9):
        left = []
        for way in (f"{metres}m", f"A{metres + 1}"):
            await classic.say(f"/act move {way}")
            left.append((await classic.who("Runner")).pulse.ap)
            await classic.say("/undo")
        assert left[0] == left[1] < 40, metres
