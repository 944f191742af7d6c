"""Writes the generated part of docs/commands.md from the commands' declarations: python -m tools.reference"""

from pathlib import Path

from bot.engine.registry import family, slash_commands

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
MARK = "<!-- python -m tools.reference writes the rest of this page. -->\n"


def example(text):
    edition, _, line = text.rpartition(": /")
    typed = f"`/{line.removeprefix('/')}`"
    return f"{typed} ({edition})" if edition else typed


def reference():
    parts = []
    for command in slash_commands():
        parts.append(f"\n### /{command.name}\n\n| Command | Does | Examples |\n|---|---|---|\n")
        for found in family(command.name):
            examples = "<br>".join(map(example, found.examples))
            for_gm = " (GM)" if found.gm else ""
            parts.append(f"| `/{found.name}`{for_gm} | {found.summary} | {examples} |\n")
    return "".join(parts)


def page():
    return PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + reference()


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
