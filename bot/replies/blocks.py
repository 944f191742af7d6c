"""The blocks that a reply is made of. Each front end renders them in its own way.

A reply and the journal keep them as text: a line for each, which starts with the mark of its kind.
"""

from collections.abc import Iterable

from bot.markup import LINE_MARKS, unstyled
from bot.rules.values import Frozen


class Block(Frozen):
    text: str


class Title(Block):
    """The largest line: the name of a page, or the end of a fight."""


class Heading(Block):
    """A call to act, a death, or the name of a list."""


class Headline(Block):
    """What something came to."""


class Prose(Block):
    """Words that need no book."""


class Working(Block):
    """Small grey print: an expert's figures, or an event of little weight."""


class Divider(Block):
    """A break, such as a new round. With no text it is only a rule."""


class Mention(Block):
    """Why somebody is pinged, other than the one who must act."""


class Logged(Block):
    """What the log keeps, and a message leaves out if a card follows to say it better."""


class Row(Block):
    """On a page: a line, and any working under it, with the button whose `beside` is this text."""


class Portrait(Block):
    """On a page: a title, and the text as far as the next row or rule, with the page's picture beside it."""


class Footer(Block):
    """On a page: small print under the controls."""


_KINDS = (Title, Heading, Headline, Prose, Working, Divider, Mention, Logged, Row, Portrait, Footer)
_KIND_OF = dict(zip(LINE_MARKS, _KINDS, strict=True))
_MARK_OF = {kind: mark for mark, kind in _KIND_OF.items()}


def text_of(blocks: Iterable[Block]) -> str:
    """Blocks as they are kept. One with no text is left out, unless it is a divider."""
    lines: list[str] = []
    for block in blocks:
        if block.text or isinstance(block, Divider):
            lines += (_MARK_OF[type(block)] + line for line in block.text.split("\n"))
    return "\n".join(lines)


def blocks_of(text: str, first: type[Block] = Headline) -> list[Block]:
    """The blocks of a text. Of lines with no mark, the first is of the kind `first`, and the others are prose."""
    blocks: list[Block] = []
    for line in text.split("\n") if text else ():
        if kind := _KIND_OF.get(line[:1]):
            blocks.append(kind(line[1:]))
        else:
            blocks.append(Prose(line) if blocks else first(line))
    return blocks


def gist(text: str) -> str:
    """The line that best sums a text up, for quoting in another."""
    blocks = blocks_of(text)
    weighty = (block for block in blocks if not isinstance(block, Working | Divider))
    return unstyled(next(weighty, blocks[0]).text) if blocks else ""
