"""The real process, started as a host would start it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import discord
import pytest

from bot.cli import main

ROOT = Path(__file__).parents[1]


def run(folder, *arguments, typed="", python=(sys.executable, "-m", "bot"), **settings):
    env = {name: value for name, value in os.environ.items() if not name.startswith(("DISCORD", "FORESIGHT", "LOG_"))}
    command = [*python, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, env=env | settings, input=typed, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        ([], {}, "DISCORD_TOKEN"),
        (["console"], {"FORESIGHT_DB": "no/such/folder/a.db"}, "FORESIGHT_DB"),
        (["console"], {"FORESIGHT_DB": "."}, "FORESIGHT_DB"),
        (["console"], {"FORESIGHT_RATE_LIMIT": "lots"}, "FORESIGHT_RATE_LIMIT"),
        (["console"], {"LOG_LEVEL": "loud"}, "LOG_LEVEL"),
        (["console", "missing.txt"], {}, "missing.txt"),
    ],
)
def test_a_bad_start_is_one_clear_line(tmp_path, arguments, settings, cause):
    result = run(tmp_path, *arguments, **settings)
    assert result.returncode == 2
    assert len(result.stderr.splitlines()) == 1
    assert cause in result.stderr


def test_a_wrong_token_is_one_clear_line(tmp_path, monkeypatch, capsys):
    async def refuse(self, token):
        raise discord.LoginFailure

    monkeypatch.setattr(discord.Client, "login", refuse)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", "not-the-token")
    assert main([]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "DISCORD_TOKEN" in line
    assert "not-the-token" not in line


def test_the_console_keeps_its_table_where_a_windows_env_file_says(tmp_path):
    (tmp_path / ".env").write_bytes(b"\xef\xbb\xbfFORESIGHT_DB = my game.db\r\n")
    run(tmp_path, "console", typed="amy: /char new Amy\n/wound Amy +2\n")
    assert "2 of 6" in run(tmp_path, "console", typed="party\n").stdout
    assert (tmp_path / "my game.db").exists()


def test_a_windows_path_in_double_quotes_is_refused_with_its_cause(tmp_path):
    (tmp_path / ".env").write_text('FORESIGHT_DB="C:\\bots\\foresight.db"')
    assert "Drop the quotes" in run(tmp_path, "console").stderr


def test_a_seed_repeats_the_dice(tmp_path):
    first, again, other = (
        run(tmp_path, "console", "--fresh", "--seed", seed, typed="/roll 9d100\n").stdout for seed in (1, 1, 2)
    )
    assert first == again != other


def test_the_installed_wheel_runs_from_another_folder(tmp_path):
    source = shutil.copytree(
        ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "tests")
    )
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", tmp_path / "site", source], check=True, capture_output=True)
    shutil.rmtree(source)
    # -S leaves out the hook of an editable install, so a file that the wheel lacks cannot be found in the checkout.
    paths = os.pathsep.join([str(tmp_path / "site"), *(path for path in sys.path if path.endswith("site-packages"))])
    script = "/roll pistol +2\n/table edition 1986\n/hit DC8I QR3 left arm\n"
    result = run(tmp_path, "console", typed=script, python=(sys.executable, "-S", "-m", "bot"), PYTHONPATH=paths)
    assert "SC 60" in result.stdout, result.stderr
    assert "3 wounds" in result.stdout


OFFLINE_BOT = """
import asyncio, logging, sys, discord
from bot.cli import main

async def login(self, token):
    logging.getLogger("discord").error("Authorization: Bot %s", token)

async def connect(self):
    print("up", flush=True)
    await asyncio.Event().wait()

discord.Client.login, discord.AutoShardedClient.connect = login, connect
sys.exit(main([]))
"""


@pytest.mark.skipif(os.name != "posix", reason="Windows has no SIGTERM")
def test_sigterm_exits_0_and_the_token_is_never_logged(tmp_path):
    env = os.environ | {"DISCORD_TOKEN": "the-secret-token", "FORESIGHT_DB": "a.db", "LOG_LEVEL": "DEBUG"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", OFFLINE_BOT], cwd=tmp_path, env=env, **pipes) as bot:
        assert bot.stdout.readline() == "up\n"
        assert run(tmp_path, "backup", "copy.db", FORESIGHT_DB="a.db").returncode == 0
        bot.terminate()
        log = bot.communicate(timeout=30)[1]
    assert bot.returncode == 0
    assert "Authorization: Bot [token]" in log
    assert "the-secret-token" not in log


def test_export_takes_a_name_a_path_or_both(tmp_path):
    lines = ["/char new Amy", "/char save", "/export Amy", "/export library", "/export Amy her.json", "/export my game"]
    run(tmp_path, "console", "--fresh", typed="\n".join(lines))
    files = {path.name: json.loads(path.read_text()) for path in tmp_path.iterdir()}
    assert files.keys() == {"character.json", "library.json", "her.json", "my game"}
    assert (files["her.json"]["shelf"], "shelf" in files["my game"]) == ("character", False)
