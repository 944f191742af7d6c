"""The text files that are installed with the bot."""

from pkgutil import get_data


def installed(package: str, name: str) -> str:
    content = get_data(package, name)
    assert content is not None
    return content.decode("utf-8-sig")
