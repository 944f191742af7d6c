"""A table in the thick of things, and random lines to throw at it."""

from bot.books import printed
from bot.engine.registry import COMMANDS
from bot.language import words as verbs
from bot.language.completions import completions
from bot.language.vocabulary import Vocabulary
from bot.rules.combatant import Combatant

SECRET = "737"
HIDDEN = "Ghost"
NAMES = ("Amy", "Bob", "Thug1", "Thug2", "Guard")


def cast(edition):
    """The lines that set up everyone whom the commands' examples name."""
    melee = "melee=14" if edition == "modern" else "melee=14 speed=4 hero=99"
    medic = "" if edition == "modern" else "standard medical emergency medical standard kit"
    return [
        "/table gm me",
        f"/table edition {edition}",
        f"amy: /char new Amy pistol=25 knife smg frag x9 kevlar {melee}",
        f"bob: /char new Bob sword {melee} {medic}",
        f"/npc 4 Thug pistol knife WP{SECRET} PC{SECRET}",
        "/npc Guard",
        f"/npc {HIDDEN} pistol hidden",
        "/wound Amy =2",
    ]


def random_line(random, edition, user):
    """An example, often with a term swapped, added or taken away."""
    weights = {"attack": 12, "act": 14, "next": 8, "hazard": 4, "mark": 3, "time": 2, "fight start": 3, "map place": 2}
    weights |= {"cast": 4, "act queue": 2, "char": 2, "chase roll": 3, "odds fight": 0.01}
    weights |= dict.fromkeys(("table reset", "table forget", "table gm"), 0.1)
    commands = list(COMMANDS.values())
    (command,) = random.choices(commands, [weights.get(command.name, 0.5) for command in commands])
    example = random.choice(command.examples_for(edition) or [f"/{command.name}"])
    words = example.removeprefix(f"/{command.name}").partition("#")[0].split()
    book = printed(edition).book
    if command.name == "act" and random.random() < 0.7:
        words = [random.choice(list(book.actions))]
    secrets = [HIDDEN, f"as={HIDDEN}"] * 10 * (user == "gm")
    terms = list(completions("", command.syntax, Vocabulary(book, [Combatant(name) for name in NAMES]), ()))
    terms += ["+2", "-1", "3", "x2", "as=Amy", "as=Thug1", "C4", "D3", "NE", "@gm", *NAMES, *secrets]
    words = [random.choice(NAMES) if word in NAMES and random.random() < 0.5 else word for word in words]
    for _ in range(random.choice((0, 0, 1, 1, 2))):
        words.append(random.choice(terms))
    if words and random.random() < 0.1:
        words.pop(random.randrange(len(words)))
    return f"/{command.name} {' '.join(words)}"


def random_sentence(random):
    """The verbs and small words of a command, shuffled in among names, gear and numbers."""
    command = random.choice([command for command in COMMANDS.values() if command.syntax.verbs])
    fillers = ["the", "to", "and", "with", "I", "by", "for", "not", "takes", "please", "my", "'s", "-t", '"', "#", "="]
    things = ["pistol", "knives", "kevlar", "rope", "stealth", "head", "3", "+2", "2d6", "15m", "$50", "two", "x2"]
    words = [random.choice(verbs.rows(command.syntax.verbs))[0], *random.sample(NAMES, random.randint(0, 2))]
    words += random.sample([*fillers, *things, "party", "thugs", "me"], random.randint(0, 5))
    random.shuffle(words)
    return f"/{command.name} {' '.join(words)}"
