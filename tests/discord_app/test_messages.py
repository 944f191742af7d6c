import pytest

from bot.discord_app.messages import message
from bot.markup import code, person, strong
from bot.replies.blocks import Heading, Headline, Mention, Prose, Working, text_of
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
    assert (sent["content"], sent["embed"].description) == ("**<@1>, your turn**\n-# <@3>", r"with \*Bo\*")
    assert [user.id for user in sent["allowed_mentions"].users] == [1, 3]


def test_a_long_reply_is_cut_at_a_line_and_attached_whole():
    text = "\n".join(f"🐉*{n}" for n in range(2000))
    sent = message(Reply(text))
    assert len(sent["embed"].description.encode("utf-16-le")) <= 2 * 4096
    assert sent["files"][0].fp.read().decode() == text


def test_a_call_to_act_comes_first_and_other_pings_after_it():
    blocks = [Heading(f"{person('1')}, your turn"), Prose(f"{strong('*a*')} b"), Mention(f"{person('2')}: c")]
    sent = message(Reply(text_of(blocks), pings=("1", "2")))
    assert (sent["content"], sent["embed"].description) == ("### <@1>, your turn\n-# <@2>: c", r"**\*a\*** b")


def test_small_print_needs_no_box():
    sent = message(Reply(text_of([Working("a"), Headline("b"), Working("c")])))
    assert sent == {"content": "-# a\n**b**\n-# c"}
