"""What the import contracts cannot say."""

import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

from bot.commands import MODULES

ROOT = Path(__file__).parents[1]

TYPOS = """
from bot import Call

def handler(call: Call) -> None:
    call.terms.one("rnage")
    call.scene.change("Amy", wonud=1)
    call.scene.book.wepons
    call.store.commit
"""


def test_no_files_import_each_other():
    graph = grimp.build_graph("bot", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


def test_every_module_that_declares_a_command_is_imported():
    folder = ROOT / "bot" / "commands"
    declaring = [path for path in folder.rglob("*.py") if "\n@command(" in path.read_text(encoding="utf-8")]
    assert {".".join(path.relative_to(folder).with_suffix("").parts) for path in declaring} == set(MODULES)


def test_typos_in_a_handler_are_type_errors(tmp_path):
    (tmp_path / "typos.py").write_text(TYPOS, encoding="utf-8")
    mypy = [sys.executable, "-m", "mypy", "--strict", str(tmp_path / "typos.py")]
    report = subprocess.run(mypy, cwd=ROOT, capture_output=True, text=True, check=False).stdout
    faulty = {line.split(":")[1] for line in report.splitlines() if "typos.py" in line and ": error:" in line}
    assert faulty == {"5", "6", "7", "8"}, report
