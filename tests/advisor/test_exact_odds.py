"""Exact odds against brute force over raw faces."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from bot.advisor import exact_odds, forecasts
from bot.books import edition_of
from bot.language.dice import parse_dice
from bot.plain_dice import exact_totals
from bot.plain_dice.rolling import evaluate
from bot.rules import wounds
from bot.rules.actions import Attack, Blow
from bot.rules.dice import Roller
from bot.rules.scene import Scene
from bot.rules.values import Asked, Mod


class NeedsADie(Exception):
    pass


class Faces:
    def __init__(self, faces):
        self.faces = iter(faces)

    def randint(self, low, high):
        face = next(self.faces, None)
        if face is None:
            raise NeedsADie(high)
        return face


def brute_force(play):
    """Every face of every die, with the roller that real play uses."""
    chances, paths = Counter(), [((), Fraction(1))]
    while paths:
        faces, chance = paths.pop()
        try:
            chances[play(Roller(Faces(faces)))] += chance
        except NeedsADie as die:
            paths += [((*faces, face), chance / die.args[0]) for face in range(1, die.args[0] + 1)]
    return dict(chances)


@pytest.mark.parametrize("text", ["3d6+2", "4d4kh3", "3d6kl1", "(d6-d4)*d3", "d20/d3", "-2d4kh1"])
def test_plain_dice(text):
    expression = parse_dice(text)
    assert exact_totals.totals(expression) == brute_force(lambda dice: evaluate(dice, expression)[0])


def test_a_known_distribution():
    expected = Counter(sum(sorted(faces)[1:]) for faces in product(range(1, 7), repeat=4))
    assert exact_totals.totals(parse_dice("4d6kh3")) == {total: Fraction(n, 1296) for total, n in expected.items()}


def fates(table, happen):
    def play(dice):
        scene = Scene(table, edition_of(table), dice)
        happen(scene)
        who = scene["Foe"]
        stun = next((name for name in who.conditions if name != "prone" and name != "machine"), "")
        return forecasts.Fate(who.wound, scene.severity(who), "" if scene.dead(who) else stun)

    return brute_force(play)


@pytest.mark.parametrize(
    ("edition", "sheet", "blow"),
    [
        ("modern", "kevlar helmet", Blow("Foe", 9, "I", 2)),
        ("modern", "machine plate", Blow("Foe", 11, "M", pierce=1)),
        ("1986", "kevlar", Blow("Foe", 8, "I")),
        ("1986", "machine DT2 kevlar", Blow("Foe", 8, "I", 2, hits=2)),
    ],
)
async def test_hits(modern, edition, sheet, blow):
    await modern.setup(f"/table edition {edition}", f"/npc Foe {sheet}")
    table = await modern.state()
    assert forecasts.hit(Scene(table, edition_of(table), None), blow) == fates(
        table, lambda scene: wounds.strike(scene, blow)
    )


@pytest.mark.parametrize(
    ("edition", "attack"),
    [
        ("modern", Attack("Amy", ("Foe",), "Sword", Asked((Mod("", 2),)), locations=("left arm",), defence="parry")),
        ("modern", Attack("Amy", ("Foe",), "Pistol (9mm)", Asked((Mod("", 3),)), locations=("left arm",), repeats=2)),
        ("1986", Attack("Amy", ("Foe",), "SL Pistol", metres=10)),
    ],
)
async def test_attacks(modern, edition, attack):
    await modern.setup(f"/table edition {edition}", "/npc Amy melee=12 pistol=12", "/npc Foe melee=15 machine")
    table = await modern.state()
    expected = fates(table, lambda scene: scene.edition.fight.make_attack(scene, attack))
    assert forecasts.attack_fates(Scene(table, edition_of(table), None), attack) == [expected]


@pytest.mark.parametrize("tokens", [[], ["/map new 9x9", "/map cover wall D3", "/map place Amy A5 SE Foe E5 Rat F4"]])
async def test_a_scattered_grenade_counts_the_same_without_its_shortcuts(classic, monkeypatch, tokens):
    await classic.setup("/npc Amy throwing=12 armor=99", "/npc Foe machine DTF", "/npc Rat armor=99", *tokens)
    table = await classic.state()
    scene = Scene(table, edition_of(table), None)
    attack = Attack("Amy", ("Rat", "Foe"), "HE Grenade", distances=() if tokens else (0, 3))
    quick = forecasts.attack_fates(scene, attack)[1]

    def wound(branch):
        branch.edition.fight.make_attack(branch, attack)
        return branch["Foe"].wound

    monkeypatch.setattr(exact_odds._MergingScene, "draw", Scene.draw)
    monkeypatch.setattr(exact_odds, "MAX_RUNS", 10**6)
    by_wound = Counter()
    for fate, chance in quick.items():
        by_wound[fate.wounds] += chance
    assert by_wound == exact_odds.odds(scene, wound)


@pytest.mark.parametrize("shielded", [(), ("left leg", "right leg", "abdomen")])
async def test_merging_keeps_which_limb_gives_way(classic, shielded):
    await classic.setup("/npc Foe pistol kevlar")
    table = await classic.state()

    def play(scene):
        wounds.strike(scene, Blow("Foe", 8, "I", 3, shielded=shielded))
        who = scene["Foe"]
        return who.wound, frozenset(who.conditions), who.hands, who.abdomen_wounds

    expected = brute_force(lambda dice: play(Scene(table, edition_of(table), dice)))
    assert {hands for _, _, hands, _ in expected} == {(), ("SL Pistol",)}
    assert exact_odds.odds(Scene(table, edition_of(table), None), play) == expected
