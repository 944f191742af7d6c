"""Sees to it that the GM hears when a clock is full."""

from bot.controls import Button
from bot.engine.call import Call
from bot.replies.blocks import Headline, Working, text_of
from bot.replies.reply import Reply
from bot.rules.campaign import clocks


def tick(call: Call) -> None:
    """Move the clocks on by the time that a command has passed, and ping the GM if one fills in the open."""
    clocks.catch_up(call.scene)
    if any(isinstance(event, clocks.ClockFills) for event in call.scene.events):
        call.outcome.pings += tuple(gm for gm in call.rights.gms if gm != call.request.user)


def for_the_gm(call: Call) -> tuple[Reply, ...]:
    """Word of the secret clocks that have filled. Only a GM's own command can carry a private reply to them."""
    full = [clock for clock in call.table.clocks if clock.secret and clock.is_full]
    if not (full or call.seats.clocks_told) or not call.rights.is_gm(call.request.user):
        return ()
    just_told = {event.clock.number for event in call.scene.events if isinstance(event, clocks.ClockFills)}
    new = [clock for clock in full if clock.number not in (*call.seats.clocks_told, *just_told)]
    call.seat(clocks_told=tuple(clock.number for clock in full))
    if not new:
        return ()
    blocks = [*(Headline(f"⏰ {clock.name} is full") for clock in new), Working("The players have not been told.")]
    return (Reply(text_of(blocks), private=True, buttons=(Button("Clocks", "/clock"),)),)
