"""The manual is complete, and its examples work."""

import doctest
import os
import re
import shlex
import subprocess
from pathlib import Path

import click
import pytest

from dashboard.routes import ROUTES
from tests.support.programs import PRIMERACK, ROOT, need
from trainer.main import cli

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def commands(group=cli, prefix=""):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield prefix + name, command
        if isinstance(command, click.Group):
            yield from commands(command, f"{name} ")


def test_every_command_has_help_and_a_place_in_the_manual():
    manual = (ROOT / "docs/commands.md").read_text("utf-8")
    runnable = {n: c for n, c in commands() if getattr(c, "invoke_without_command", True)}
    assert [name for name, command in commands() if not command.help] == []
    assert [name for name in runnable if f"`{name}`" not in manual] == []


def test_the_manual_lists_exactly_the_routes_there_are():
    listed = re.findall(r"^\| `([A-Z]+ /\S+)`", (ROOT / "docs/api.md").read_text("utf-8"), re.M)
    assert sorted(listed) == sorted(f"{min(route.methods)} {route.path}" for route in ROUTES)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "console")], ids=lambda page: page.name
)
def test_console_examples_print_what_they_say(page, full, tmp_path):
    env = full.env | {"PATH": f"{Path(PRIMERACK).parent}{os.pathsep}{os.environ['PATH']}"}
    for example in "".join(blocks(page, "console")).split("$ ")[1:]:
        command, *expected = example.splitlines()
        done = subprocess.run(
            [need("bash"), "-c", command],
            env=env,
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, (command, done.stderr)
        assert [line for line in expected if line not in done.stdout] == [], done.stdout


def test_examples_that_need_a_screen_or_a_server_have_real_flags(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ods.txt.gz").touch()
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()]
    examples = [
        shlex.split(line, comments=True) for line in lines if line.strip().startswith("primerack")
    ]
    for _, name, *args in examples:
        assert cli.get_command(None, name).make_context(name, args).params
    assert len(examples) > 20


def test_python_examples(full, tmp_path, monkeypatch):
    monkeypatch.setenv("PRIMERACK_DB", full.db)
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(
        str(ROOT / "docs/api.md"), module_relative=False, encoding="utf-8"
    )
    assert (failed, tried > 0) == (0, True)


def test_links_lead_somewhere():
    for page in PAGES:
        for link in re.findall(r'(?:\]\(|src=")([^)"]+)', page.read_text("utf-8")):
            path, _, anchor = link.partition("#")
            assert (page.parent / path).exists(), (page.name, link)
            if anchor:
                headings = re.findall(r"^#+ (.*)", (page.parent / path).read_text("utf-8"), re.M)
                assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
