"""/travel, from the 1986 appendices."""

from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete
from bot.language.syntax import Syntax
from bot.replies.words import figure
from bot.rules import travel


@command(
    "travel",
    "The 1986 fare between worlds, and when a ship leaves",
    "/travel 4 AU 12 LY luxury ports=3,4",
    "/travel 1.5 AU in-system",
    "/travel 2 AU 8 LY hibersleep border",
    "/travel 2 AU 30 LY 4 LY super luxury beyond",
    syntax=Syntax(words=", ".join([*travel.CLASSES, *travel.REGIONS]), keys="AU, LY, ports"),
    text="required",
)
async def travel_(call: Call) -> None:
    scene, terms = call.scene, call.terms
    au, legs = terms.one("AU"), [term.value for term in terms.latest("LY")]
    if au is None and not legs:
        raise Incomplete("How far? Give AU, and LY for each jump.", "4 AU")
    jump = sum(map(travel.jump_modifier, legs))
    passage, region = terms.choice(*travel.CLASSES) or "standard", terms.choice(*travel.REGIONS) or "federal"
    scene.note("fare", detail=f"{travel.fare(au or 0, jump, passage, region):,} SVU · {passage}")
    factors = ((travel.CLASSES[passage], passage), (travel.REGIONS[region], region))
    more = "".join(f" × {figure(factor)} {name}" for factor, name in factors if factor != 1)
    scene.note("fare working", detail=f"200 × (√{figure(au or 0)} AU + 15 × {jump}){more}")
    for word in {passage, region} & {"hibersleep", "border"}:
        scene.note(f"{word} fare")
    if ports := terms.one("ports"):
        days = ", ".join(map(str, travel.departures(scene.dice, ports, jump)))
        scene.note("ships" if days else "no ships", amount=travel.daily_chance(ports, jump), detail=days)
    call.rollable = True
