"""/travel, from the 1986 appendices."""

from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete
from bot.language import keys
from bot.language.syntax import Syntax
from bot.replies.words import figure
from bot.rules.downtime import star_fares


@command(
    "travel",
    "The 1986 fare between worlds, and when a ship leaves",
    "/travel 4 AU 12 LY luxury ports=3,4",
    "/travel 1.5 AU in-system",
    "/travel 2 AU 8 LY hibersleep border",
    "/travel 2 AU 30 LY 4 LY super luxury beyond",
    syntax=Syntax(words=(*star_fares.CLASSES, *star_fares.REGIONS), keys=(keys.AU, keys.LY, keys.PORTS)),
    text="required",
)
async def travel_(call: Call) -> None:
    scene = call.scene
    terms = call.terms
    au = terms.one(keys.AU)
    legs = [term.value for term in terms.latest(keys.LY)]
    if au is None and not legs:
        raise Incomplete("How far? Give AU, and LY for each jump.", "4 AU")
    jump = sum(map(star_fares.jump_modifier, legs))
    passage = terms.choice(*star_fares.CLASSES) or "standard"
    region = terms.choice(*star_fares.REGIONS) or "federal"
    scene.note("fare", fare=f"{star_fares.fare(au or 0, jump, passage, region):,} SVU · {passage}")
    factors = ((star_fares.CLASSES[passage], passage), (star_fares.REGIONS[region], region))
    more = "".join(f" × {figure(factor)} {name}" for factor, name in factors if factor != 1)
    scene.note("fare working", working=f"200 × (√{figure(au or 0)} AU + 15 × {jump}){more}")
    if passage == "hibersleep":
        scene.note("hibersleep fare")
    if region == "border":
        scene.note("border fare")
    if ports := terms.one(keys.PORTS):
        days = ", ".join(map(str, star_fares.departures(scene.dice, ports, jump)))
        scene.note("ships" if days else "no ships", percent=star_fares.daily_chance(ports, jump), days=days)
    call.outcome.counts_as_roll = True
