"""Plays the actions that were queued for a turn, once it comes."""

from collections.abc import Awaitable, Callable

from bot.advisor import opponents, tactics
from bot.engine.call import Call
from bot.engine.order import Order, Queued
from bot.replies.reply import Reply
from bot.rules import fights
from bot.rules.events import Attacked, DefenceAsked, Secret, TurnBegins
from bot.rules.scene import AnyScene


async def play(call: Call, run: Callable[[Call], Awaitable[bool]]) -> None:
    """Run the queued line of whoever has just come up, as a part of this command.

    If the table is not to hear this command, the line lapses, since nobody would learn what came of it.
    """
    scene = call.scene
    while (who := call.targets.up()).queued and _is_newly_up(call, who.name) and not call.table.waiting:
        if tactics.declarations(scene, who.name):
            return  # it is for their pulse
        scene.change(who.name, queued="")
        if call.outcome.private or call.line.privacy:
            lapse = f"What {who.name} queued has not been done, so it is theirs to act."
            call.outcome.then.append(Reply(lapse, pings=(who.owner,)))
            return
        order = Order((who.queued,), who.owner, who.name, origin=Queued(call.table, who.name))
        own = call.fork(order)
        own.scene.dice.rolled = scene.dice.rolled
        rolled = len(scene.dice.rolled)
        if not await run(own) or _is_wasted(own, before=scene):
            del scene.dice.rolled[rolled:]
            scene.note("queue lapses", who.name)
            return
        if own.line.privacy:
            _keep_secret(own, who.name)
        still_up = own.line.command != "next" and own.targets.up().name == who.name
        if still_up and not (own.table.waiting or opponents.decided(own.scene)):
            own.scene.edition.fight.advance(own.scene, to="")
        fights.unannounce(scene)
        scene.note("queue runs in secret" if own.line.privacy else "queue runs", who.name)
        scene.events += own.scene.events
        scene.table = own.table
        call.outcome.pings += (who.owner,)
        call.outcome.shared = call.outcome.shared or who.owner != call.user


def _is_wasted(own: Call, before: AnyScene) -> bool:
    """Whether it attacks only those who are out of the fight already."""
    targets = [event.target for event in own.scene.events if isinstance(event, Attacked)]
    return bool(targets) and all(opponents.down(before, before[name]) for name in targets)


def _keep_secret(own: Call, name: str) -> None:
    """All but whose turn or answer the table now waits for."""
    events = own.scene.events
    waits = [event for event in events if isinstance(event, TurnBegins | DefenceAsked)]
    rest = tuple(event for event in events if not isinstance(event, TurnBegins | DefenceAsked))
    own.scene.events = [Secret(rest, shared_with=(name,) if own.line.privacy == "secret" else ()), *waits]


def _is_newly_up(call: Call, name: str) -> bool:
    return any(isinstance(event, TurnBegins) and event.who == name for event in call.scene.events)
