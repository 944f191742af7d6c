import pytest

from bot.books import printed
from bot.engine.registry import COMMANDS
from bot.errors import UserError
from bot.language import reader
from bot.language.vocabulary import Vocabulary
from bot.rules.combatant import Carried, Combatant

NAMES = ("Amy", "Thug", "Thug 1", "Thug 2", "Thug 10", "Big", "Big Jim", "Zoë", "O'Neil", "R2-D2", "Мария")


def read(command, text, edition="modern"):
    everyone = [Combatant(name, weapons=(Carried("Pistol (9mm)"),) * (edition == "modern")) for name in NAMES]
    (terms,) = reader.read(text, COMMANDS[command].syntax, Vocabulary(printed(edition).book, everyone, known=everyone))
    return [(term.kind, term.value, term.given) for term in terms]


@pytest.mark.parametrize(
    ("command", "clean", "others"),
    [
        (
            "roll",
            "pistol -2",
            ["PISTOL −2", "pistol –2", "pistol - 2", "pistol,-2.", "pistol-2", "Pistol (9mm) -2", "pist -2"],
        ),
        ("roll", "17 +2", ["17+2", "17 + 2"]),
        ("roll", "sleight of hand very easy", ["sleightofhand, Very  Easy", "sleight very easy"]),
        ("roll", "SC68", ["68%", "68 %", "sc=68", "SC 68"]),
        ("roll", "WP=11", ["WP11", "wp: 11", "willpower=11"]),
        ("roll", "roll=100", ["roll=00", "roll 100"]),
        ("roll", "as=Thug2", ["as=Thug 2", 'as: "Thug 2"', "as thug2"]),
        ("hit", "DC8", ["DC 8", "DC=8", "dc: 8"]),
        ("hit", "DC2x6I", ["dc 2x6i", "DC2×6I"]),
        ("hit", "P2", ["2P", "pierce=2", "2 p"]),
        ("hit", "right leg", ["r leg", "Right-Leg"]),
        ("hit", "abdomen", ["gut"]),
        ("hit", "armor=3A", ["armour: 3A", "armor 3a"]),
        ("hit", "armor=mail+padded", ["armor = mail + padded"]),
        ("hit", "range=25", ["range=25m", "range 25 metres", "range25"]),
        ("hit", "Thug 2", ["thug2", '"Thug 2"', "“thug 2”"]),
        ("hit", "Big Jim", ["'Big Jim'", "big j", "bigjim"]),
        ("hit", "Zoë", ["zoe", "ZO"]),
        ("hit", "O'Neil", ["O’Neil", "oneil"]),
        ("hit", "Мария", ["мария"]),
    ],
)
def test_spellings_agree(command, clean, others):
    assert [read(command, text) for text in others] == [read(command, clean)] * len(others)


@pytest.mark.parametrize(
    ("command", "text", "terms"),
    [
        ("roll", "Thug +2", [("combatant", "Thug", None), ("plus", 2, None)]),
        ("roll", "Thug1 0", [("combatant", "Thug 1", None), ("number", 0, None)]),
        ("roll", "Thug 10", [("combatant", "Thug 10", None)]),
        ("roll", "pistol 9", [("weapon", "Pistol (9mm)", None), ("number", 9, None)]),
        ("roll", "R2-D2", [("combatant", "R2-D2", None)]),
        ("roll", "heavy weapons=14", [("ability", "Heavy Weapons", 14)]),
        ("roll", "WP -1 # a, b", [("ability", "WP", None), ("plus", -1, None), ("comment", "a, b", None)]),
        ("fight start", "Amy=-1 Thug=+2", [("combatant", "Amy", -1), ("combatant", "Thug", 2)]),
        ("roll", "d% secret", [("dice", "d%", None), ("privacy", "secret", None)]),
    ],
)
def test_binding(command, text, terms):
    assert read(command, text) == terms


def test_aliases_follow_the_edition():
    names = {
        edition: [value for _, value, _ in read("hit", "pistol rifle kevlar", edition)]
        for edition in ("modern", "1986")
    }
    assert names == {
        "modern": ["Pistol (9mm)", "Battle Rifle (7.62)", "Ballistic Vest"],
        "1986": ["SL Pistol", "SL Rifle", "Kevlar"],
    }


@pytest.mark.parametrize(
    ("command", "text", "parts"),
    [
        ("roll", "pistl", ["“pistl”", "pistol"]),
        ("hit", "conceled", ["“conceled”", "concealed"]),
        ("roll", "Th", ["“Th”", "Thug 1"]),
        ("hit", "DC8 chset", ["“chset”", "chest"]),
        ("hit", "armor=kevlr", ["“kevlr”", "kevlar"]),
        ("hit", "QR5", ["“QR5”", "1, 2, 3, 4, 7 or 10"]),
        ("hit", "pain=101", ["“pain=101”", "1 to 100"]),
        ("hit", "range=-5", ["“range=-5”"]),
        ("hit", "armor=", ["“armor=”"]),
    ],
)
def test_errors_quote_the_term_and_offer_the_nearest(command, text, parts):
    with pytest.raises(UserError) as error:
        read(command, text)
    assert all(part in str(error.value) for part in parts), error.value
