import pytest


@pytest.fixture
async def range_(classic):
    """Amy shoots at SC 10 a step of EF. The Dummy takes any number of hits."""
    await classic.setup(
        "amy: /char new Amy ST14 handguns=10 longarms=10 throwing=10 melee=10 unarmed=10 heavy weapons=10 PR=20 pistol",
        "/npc Dummy DT999 machine open",
    )
    return classic


@pytest.fixture
async def duel(classic):
    """Amy is up with 4 AP, and the Thug follows with 3."""
    await classic.setup(
        "amy: /char new Amy ST14 speed=4 handguns=20 melee=20 unarmed=20 throwing=20 PR=20 pistol sword frag",
        "/npc Thug speed=3 melee=20 unarmed=20 PR=20 shortsword open",
        "/fight start",
    )
    return classic
