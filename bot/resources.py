"""The text files that are installed with the bot."""

from pkgutil import get_data


def installed(package: str, name: str) -> str:
    content = get_data(package, name)
    if content is None:
        raise ImportError(f"{package} is not installed. To run from the project's folder, use: pip install -e .")
    return content.decode("utf-8-sig")
