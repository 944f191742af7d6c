"""Fuzzes the grammar, the commands and the importers: python -m tools.fuzz [SECONDS] [SEED]"""

import asyncio
import json
import logging
import sys
import time
import traceback
from collections import Counter
from pathlib import Path
from random import Random

from bot.controls import picked
from bot.engine.autocomplete import suggest
from bot.engine.registry import COMMANDS
from bot.formats import table_export
from bot.replies.reply import Reply
from bot.store.database import MEMORY
from bot.store.store import open_store
from tests.machine import Watched
from tests.nosy import Nosy
from tests.world import cast, random_line, random_sentence

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"
FORMS = [f"/{command.name}" for command in COMMANDS.values() if command.form]
FORMS += ["/table character new", "/table foes new", '/table foes "Wolf" offstage', "/char edit Amy"]
PAGES = ["/table", "/table scene", "/table view between", "/table foes", "/char buy", "/char loot", "/clock"]
PAGES += ["/log notes", "/log recap", "/chase", "/fight start deploy", "/time until healed"]
CAMPAIGN = [
    '/char party money=500 points=20 +"arrow" x20',
    "/npc Van car driven by Thug1",
    "/npc 2 wolf offstage",
    "/npc Dog side=party player=@amy",
    "/clock Ritual 4 every round",
    "/char Bob offstage",
]
NOISE = [
    *"+-=:#\"'“()/*%.,x<>@&\\\n\0",
    "0",
    "999",
    "9" * 30,
    "1e9",
    ".5",
    "1/0",
    "²",
    "٣",
    "İ",
    "ß",
    "🐉",
    "not ",
    "d6",
    " vs ",
]
VALUES = [
    None,
    -1,
    0,
    1,
    7,
    10,
    999,
    10**6,
    2**53,
    0.5,
    "",
    "x",
    "Amy",
    "poison",
    "Sword",
    True,
    [],
    {},
    ["x"],
    {"x": 1},
]


def garble(random, text):
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(text) + 1)
        noise = random.choice(NOISE) if random.random() < 0.8 else ""
        text = text[:at] + noise + text[at + random.randint(0, 2) :]
    return text


def mutate(random, node):
    """Change or drop one value, somewhere in a JSON document."""
    keys = list(node) if isinstance(node, dict) else range(len(node))
    key = random.choice(keys + ["combatants"] * 8 if "combatants" in keys else keys)
    if isinstance(node[key], dict | list) and node[key] and random.random() < 0.85:
        mutate(random, node[key])
    elif random.random() < 0.2:
        del node[key]
    else:
        node[key] = random.choice(VALUES)


async def upload(random, table):
    name = random.choice(["export", "export", "Amy", "library", "character.json", "weapons.csv", "armor-1986.csv"])
    if name == "export":
        text = table_export.write(await table.state()).decode()
    elif "." in name:
        text = (FIXTURES / name).read_bytes().decode()
    elif files := (await table.attempt(f"/export {name}")).reply.files:
        text = files[0].content.decode()
    else:
        return
    if name.endswith("csv") or random.random() < 0.1:
        text = garble(random, text)
    else:
        mutate(random, document := json.loads(text))
        text = json.dumps(document)
    table.exposed = True  # a changed file may have uncovered the hidden NPC
    if {"Replace", "Overwrite"} & set((await table.attempt("/import", upload=text.encode())).buttons):
        await table.attempt(random.choice(["/table yes", "/table yes update"]))


async def fill_in(random, table, user):
    """Any form, with its answers picked at random and sometimes garbled."""
    opening = random.choice(FORMS)
    if form := (await table.attempt(opening, user)).reply.form:
        typed = ["Zed", "3", "2 rounds", ""]
        answers = [
            random.choice(box.options).value if box.options else box.text or random.choice(typed) for box in form.boxes
        ]
        answers = [garble(random, answer) if random.random() < 0.2 else answer for answer in answers]
        await table.attempt(form.line, user, table=table.channel, answers=tuple(answers))


async def control(random, table, user):
    """The line of a button or a pick, on a page that has just been opened or on any recent message."""
    if random.random() < 0.5:
        await table.attempt(random.choice(PAGES), user)
    reply = random.choice(table.screen.seen_by(user)[:3] or [Reply()])
    lines = [button.line for button in reply.buttons]
    for menu in (menu for menu in reply.menus if menu.options):
        chosen = random.sample(menu.options, random.randint(menu.most == 1, min(menu.most, len(menu.options))))
        lines.append(picked(menu.line, [option.value for option in chosen]))
    return random.choice(lines or ["/table"])


async def evening(seed, tried):
    random = Random(seed)
    edition, files = random.choice(["modern", "1986"]), random.random() < 0.4
    async with open_store(MEMORY, "fuzz") as store:
        table = Watched(store, Random(seed))
        await table.setup(*cast(edition), "/npc save Guard", "/roll save quiet WP", "amy: /char save")
        if edition == "modern":
            await table.setup("/char Amy incantation=18 field=Fire field=Time quirk=Hardy")
        if random.random() < 0.5:
            await table.setup("/map new 12x10", "/map place Amy C5 Bob D5 Thug1 C4 Thug2 E2 Guard C4 Ghost C3")
        await table.setup(*(line for line in CAMPAIGN if random.random() < 0.5))
        await table.setup(random.choice(["/fight start", "/fight start", "/chase Amy after Thug1", "/party"]))
        for _ in range(150):
            user, chance = random.choice(["gm", "gm", "amy", "bob"]), random.random()
            line = random_line(random, edition, user)
            if chance < 0.15 and files:
                tried["files"] += 1
                await upload(random, table)
                continue
            if random.random() < 0.05:
                tried["forms"] += 1
                await fill_in(random, table, user)
            elif chance < 0.4:
                line = garble(random, line)
            elif chance < 0.5 and table.buttons:
                line = random.choice(table.buttons)
            elif chance < 0.51:
                await suggest(table.game, table.request(line[: random.randrange(len(line))], user))
            elif chance > 0.8:
                tried["controls"] += 1
                line = await control(random, table, user)
            elif chance < 0.65:
                tried["sentences"] += 1
                line = random_sentence(random)
            tried["lines"] += 1
            await table.step(line, user, undo=chance > 0.9)
        await table.survives_a_restart_and_an_export()
        await Nosy(store, Random(seed), channel="secrets").evening(random, edition, steps=40)


async def main(seconds=600, seed=0):
    logging.basicConfig(level=logging.ERROR)
    end, tried = time.monotonic() + seconds, Counter()
    while time.monotonic() < end and tried["failures"] < 20:
        try:
            await evening(seed := seed + 1, tried)
        except Exception:
            tried["failures"] += 1
            print(f"Seed {seed} failed:", traceback.format_exc(limit=-2))
    print(dict(tried))
    return bool(tried["failures"])


if __name__ == "__main__":
    sys.exit(asyncio.run(main(*map(int, sys.argv[1:]))))
