"""A handler cannot fail silently."""

import pytest

from bot import Button, Reply, Syntax, command, kinds, suggest
from bot.engine.dispatch import MAX_RERUNS
from bot.engine.game import APOLOGY
from bot.errors import Question


async def answer(table, line, user="gm"):
    return await table.game.handle(table.request(line, user))


@pytest.mark.parametrize(
    "deed",
    [
        lambda call: call.scene.change("Amy", wound=1),
        lambda call: call.scene.note("comment", detail="lost"),
        lambda call: call.scene.dice.roll("roll", 100, int),
        lambda call: call.seat(party_pinned=True),
        lambda call: setattr(call.outcome.writes, "closes", (1,)),
    ],
    ids=["table", "event", "die", "seats", "journal"],
)
async def test_a_reply_cannot_hide_a_change(party, caplog, deed):
    @command("sly", "Change something and show something else")
    async def sly(call):
        deed(call)
        return Reply("Done")

    before = await party.game.store.load("1")
    assert (await answer(party, "/sly")).text == APOLOGY
    assert "must return None" in caplog.text
    assert await party.game.store.load("1") == before


async def test_a_reply_keeps_the_buttons_that_were_asked_for(party):
    @command("both", "Show something")
    async def both(call):
        call.outcome.buttons.append(Button("Party", "/party"))
        return Reply("Here", buttons=(Button("Help", "/help"),))

    assert (await party.say("/both")).buttons == {"Help": "/help", "Party": "/party"}


async def test_a_handler_has_no_way_to_write_and_suggestions_save_nothing(party):
    stores = []

    @command("scratch", "Wound somebody", "/scratch Amy", syntax=Syntax(names=(kinds.COMBATANT,)))
    async def scratch(call):
        stores.append(call.store)
        call.scene.change(call.targets.sheet().name, wound=1)

    before = await party.game.store.load("1")
    assert "Amy" in await suggest(party.game, party.request("/scratch A"))
    party.game.store.drop_caches()
    assert await party.game.store.load("1") == before
    assert not any(hasattr(store, way) for store in stores for way in ("write", "commit", "read"))


async def test_reruns_are_bounded(party):
    runs = []

    @command("again", "Run this again")
    async def again(call):
        runs.append(call)
        return call.order

    assert (await answer(party, "/again")).text == APOLOGY
    assert len(runs) == MAX_RERUNS + 1


async def test_words_alone_do_not_offer_the_gms_seat(empty):
    @command("tease", "Ask something")
    async def tease(call):
        if not call.order.confirmed:
            raise Question("Become the GM? Only joking.", "Become the GM")
        return Reply("Told you")

    asked = await empty.say("/tease", "amy")
    assert "Told you" in await empty.say(asked.buttons["Become the GM"], "amy")
    assert (await empty.game.store.load("1")).seats.gms == ()


async def test_the_seat_is_kept_when_the_command_only_shows_something(empty):
    @command("peek", "For the GM", gm=True)
    async def peek(call):
        return Reply("Secrets")

    asked = await empty.say("/peek", "amy")
    assert "Secrets" in await empty.say(asked.buttons["Become the GM"], "amy")
    assert (await empty.game.store.load("1")).seats.gms == ("amy",)
