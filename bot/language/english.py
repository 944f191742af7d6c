"""The little that the bot knows of English: endings, and numbers as words."""

from difflib import SequenceMatcher

_PLURALS = (("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("s", ""), ("es", ""))
_OTHER_ENDINGS = (("ing", ""), ("ing", "e"), ("ed", ""), ("ed", "e"), ("ied", "y"), ("s", "ing"))
_ENDING_IN_IE = ("bies", "kies", "xies", "ppies", "eries", "wnies", "ddies", "enies")  # zombies, rookies, pixies
_SHORTEST_STEM = 3
_LONG = 8  # letters, from which a word may hold two slips
_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve"
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: number for number, word in enumerate(f"{_COUNTING} {_TEENS}".split())}
NUMBERS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), start=2)}
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}


def has_an_ending(word: str) -> bool:
    """Whether the word may be a plural, or a form of a verb."""
    return word.endswith(("s", "men", "ed", "ing"))


def singulars(plural: str) -> list[str]:
    """Whatever the word may be the plural of."""
    if not has_an_ending(plural):
        return []
    return [plural.removesuffix(ending) + stem for ending, stem in _PLURALS if plural.endswith(ending)]


def singular(plural: str) -> str:
    """The likeliest of those. A word that is no plain plural is left as it is."""
    if plural.endswith(("sses", "ches", "shes", "xes")):
        return plural.removesuffix("es")
    if plural.endswith(("lves", "rves", "ieves")):
        return plural.removesuffix("ves") + "f"
    if plural.endswith("men"):
        return plural.removesuffix("men") + "man"
    if plural.endswith("ies") and not plural.lower().endswith(_ENDING_IN_IE):
        return plural.removesuffix("ies") + "y"
    if plural.endswith(("ss", "us", "is")):
        return plural
    return plural.removesuffix("s")


def stems(word: str) -> list[str]:
    """Whatever the word may be a form of."""
    bare = [word.removesuffix(ending) + stem for ending, stem in _OTHER_ENDINGS if word.endswith(ending)]
    undoubled = [stem[:-1] for stem in bare if stem[-1:] == stem[-2:-1]]  # hitting
    return [stem for stem in (*singulars(word), *bare, *undoubled) if len(stem) >= _SHORTEST_STEM]


def forms(phrase: str) -> list[str]:
    """Picks up, picked up and picking up. Some of what it gives are not words, which does no harm."""
    verb, space, rest = phrase.partition(" ")
    stem = verb.removesuffix("e")
    endings = [f"{verb}s", f"{verb}es", f"{verb[:-1]}ies"]
    endings += [base + ending for base in (stem, verb + verb[-1]) for ending in ("ed", "ing")]
    return [form + space + rest for form in endings] + [f"{phrase}s"]


def slips(word: str, meant: str) -> int | None:
    """How many letters are wrong, missing, spare or swapped. None if they are too many for a slip of the finger."""
    allowed = 2 if len(word) >= _LONG else 1
    if word[:1] != meant[:1] or abs(len(word) - len(meant)) > allowed:
        return None
    if sorted(word) == sorted(meant) and sum(one != other for one, other in zip(word, meant, strict=True)) == 2:
        return 1
    edits = SequenceMatcher(None, word, meant).get_opcodes()
    count = sum(max(end - start, to - at) for edit, start, end, at, to in edits if edit != "equal")
    return count if count <= allowed else None
