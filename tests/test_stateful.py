"""Random play over all commands, in both editions."""

import asyncio
from contextlib import AsyncExitStack
from random import Random

from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from bot.store.database import MEMORY
from bot.store.store import open_store
from tests.machine import Watched
from tests.world import cast, random_line

USERS = st.sampled_from(["gm", "gm", "gm", "amy", "bob", "eve"])
SEEDS = st.integers(0, 2**32)


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.stack = asyncio.Runner(loop_factory=asyncio.new_event_loop), AsyncExitStack()

    @initialize(edition=st.sampled_from(["modern", "1986"]), seed=SEEDS, mapped=st.booleans(), fighting=st.booleans())
    def sit_down(self, edition, seed, mapped, fighting):
        store = self.runner.run(self.stack.enter_async_context(open_store(MEMORY, "test")))
        self.edition, self.table = edition, Watched(store, Random(seed))
        tokens = ["/map new 12x10", "/map place Amy C5 Bob D5 Thug1 C4 Thug2 E2 Guard C4 Ghost C3"] * mapped
        self.runner.run(self.table.setup(*cast(edition), *tokens, *["/fight start"] * fighting))

    @rule(seed=SEEDS, user=USERS, undo=st.booleans())
    def type_some_lines(self, seed, user, undo):
        random = Random(seed)
        for _ in range(4):
            self.runner.run(self.table.step(random_line(random, self.edition, user), user, undo))

    @rule(which=st.integers(0, 4), user=USERS)
    def click(self, which, user):
        if buttons := self.table.buttons:
            self.runner.run(self.table.step(buttons[which % len(buttons)], user))

    @rule()
    def restart_and_export(self):
        self.runner.run(self.table.survives_a_restart_and_an_export())

    def teardown(self):
        self.runner.run(self.stack.aclose())
        self.runner.close()


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=40, stateful_step_count=40)
