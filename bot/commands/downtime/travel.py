"""/travel, from the 1986 appendices."""

from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete
from bot.language import keys
from bot.language.syntax import Syntax
from bot.replies.words import figure
from bot.rules.downtime import travel


@command(
    "travel",
    "The 1986 fare between worlds, and when a ship leaves",
    "/travel 4 AU 12 LY luxury ports=3,4",
    "/travel 1.5 AU in-system",
    "/travel 2 AU 8 LY hibersleep border",
    "/travel 2 AU 30 LY 4 LY super luxury beyond",
    syntax=Syntax(words=(*travel.CLASSES, *travel.REGIONS), keys=(keys.AU, keys.LY, keys.PORTS)),
    text="required",
)
async def travel_(call: Call) -> None:
    scene = call.scene
    terms = call.terms
    au = terms.one(keys.AU)
    legs = [term.value for term in terms.latest(keys.LY)]
    if au is None and not legs:
        raise Incomplete("How far? Give AU, and LY for each jump.", "4 AU")
    jump = sum(map(travel.jump_modifier, legs))
    passage = terms.choice(*travel.CLASSES) or "standard"
    region = terms.choice(*travel.REGIONS) or "federal"
    scene.note("fare", fare=f"{travel.fare(au or 0, jump, passage, region):,} SVU · {passage}")
    factors = ((travel.CLASSES[passage], passage), (travel.REGIONS[region], region))
    more = "".join(f" × {figure(factor)} {name}" for factor, name in factors if factor != 1)
    scene.note("fare working", working=f"200 × (√{figure(au or 0)} AU + 15 × {jump}){more}")
    if passage == "hibersleep":
        scene.note("hibersleep fare")
    if region == "border":
        scene.note("border fare")
    if ports := terms.one(keys.PORTS):
        days = ", ".join(map(str, travel.departures(scene.dice, ports, jump)))
        scene.note("ships" if days else "no ships", percent=travel.daily_chance(ports, jump), days=days)
    call.outcome.counts_as_roll = True
