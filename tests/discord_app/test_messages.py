import pytest

from bot.discord_app.messages import markdown, message
from bot.markup import code, person
from bot.replies.reply import Reply


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("[a](https://a.example) [b](https://b.example)", r"\[a\](https://a.example) \[b\](https://b.example)"),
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
    assert markdown(f"title\n{text}") == (f"**title**\n{escaped}", True)


def test_a_long_reply_is_cut_at_a_line_and_attached_whole():
    text = "\n".join(f"🐉*{n}" for n in range(2000))
    sent = message(Reply(text))
    assert len(sent["embed"].description.encode("utf-16-le")) <= 2 * 4096
    assert sent["files"][0].fp.read().decode() == text
