"""The pieces of a line, before any name is known. Each kind is one terminal of the grammar."""

from fractions import Fraction

from bot.rules.values import DamageType, Frozen


class Atom(Frozen):
    text: str
    start: int  # its place in the line
    end: int


class End(Atom):
    """What a cursor finds past the last atom."""


class Comment(Atom):
    """# through the window"""

    body: str


class Quoted(Atom):
    """“Big Jim”"""

    inside: str


class Mention(Atom):
    """A user, as Discord sends one that was picked from the list."""

    user: str


class Handle(Atom):
    """@amy, as plain text."""


class Channel(Atom):
    channel: str


class Damage(Atom):
    """DC8, DC6M or DC2x6I."""

    hits: int
    dc: int
    type: DamageType | None


class Die(Atom):
    """3d6. It may yet be a hex (D4) or a part of a name."""


class Number(Atom):
    """17 or 1.5"""

    @property
    def whole(self) -> bool:
        return "." not in self.text

    @property
    def value(self) -> Fraction:
        return Fraction(self.text)


class Percent(Atom):
    number: Number


class Ratio(Atom):
    """2/3"""

    top: int
    bottom: int


class Amount(Frozen):
    number: Number
    unit: str  # in lower case


class Measure(Atom):
    """25m, 2P, 1d12h or 12x10."""

    amounts: tuple[Amount, ...]


class Tagged(Atom):
    """WP11, Thug2 or C4."""

    tag: str
    number: Number


class Word(Atom):
    pass


class HexLine(Word):
    """C4-C9. It may yet be a name, such as R2-D2."""

    first: str
    last: str


class Sign(Atom):
    value: int  # 1 or -1


class Equals(Atom):
    """= or :"""


class Mark(Atom):
    """Whatever is nothing else."""
