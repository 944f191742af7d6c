import pytest
from hypothesis import HealthCheck, settings

from bot.engine.registry import COMMANDS
from bot.store.database import MEMORY
from bot.store.store import open_store
from tests.table import Table

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
async def store():
    async with open_store(MEMORY, "test") as opened:
        yield opened


@pytest.fixture
def empty(store):
    return Table(store)


@pytest.fixture
async def modern(empty):
    await empty.setup("/table gm me")
    return empty


@pytest.fixture
async def classic(empty):
    await empty.setup("/table gm me", "/table edition 1986")
    return empty


@pytest.fixture
async def party(modern):
    await modern.setup(
        "amy: /char new Amy WP11 firearms=17 pistol kevlar",
        "bob: /char new Bob ST10 melee=14 sword",
        "/npc 2 Thug firearms=12 pistol",
    )
    return modern


@pytest.fixture(autouse=True)
def _own_commands():
    """A test may declare commands, and they go again after it."""
    before = dict(COMMANDS)
    yield
    COMMANDS.clear()
    COMMANDS.update(before)
