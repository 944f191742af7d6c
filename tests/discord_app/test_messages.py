import pytest

from bot.discord_app.messages import message
from bot.markup import code, person
from bot.replies.reply import Reply


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        (
            "[a](https://a.example) [b](https://b.example)",
            "\\[a\\](https:\u200b//a.example) \\[b\\](https:\u200b//b.example)",
        ),
        ("<@123> <#4>", r"\<@123\> \<\#4\>"),
        ("@everyone", "@\u200beveryone"),
        ("`a` *b* _c_ ||d|| ~~e~~ \\", r"\`a\` \*b\* \_c\_ \|\|d\|\| \~\~e\~\~ \\"),
        ("  - a -2", r"  \- a -2"),
        ("1. a", r"1\. a"),
        (code("/char `x`"), "`/char ˋxˋ`"),
        (person("123"), "<@123>"),
    ],
)
def test_text_stays_text(text, escaped):
    sent = message(Reply(f"{text}\n{text}"))
    assert (sent["content"], sent["embed"].description) == (f"**{escaped}**", escaped)


def test_people_are_mentioned_in_the_content_and_named_in_the_embed():
    sent = message(Reply(f"{person('1')}, your turn\nwith {person('2')}", pings=("1", "3"), names={"2": "*Bo*"}))
    assert (sent["content"], sent["embed"].description) == ("<@3> **<@1>, your turn**", r"with \*Bo\*")
    assert [user.id for user in sent["allowed_mentions"].users] == [1, 3]


def test_a_long_reply_is_cut_at_a_line_and_attached_whole():
    text = "\n".join(f"🐉*{n}" for n in range(2000))
    sent = message(Reply(text))
    assert len(sent["embed"].description.encode("utf-16-le")) <= 2 * 4096
    assert sent["files"][0].fp.read().decode() == text
