"""Primerack as an installed package, run far from this checkout."""

import json
import os
import subprocess
import sys
import sysconfig
import venv

import pytest
from playwright.sync_api import expect

from tests.support.pages import start_round, type_words
from tests.support.programs import ROOT, Server, need


def output(*command, **options):
    return subprocess.run(
        command, check=True, stdout=subprocess.PIPE, encoding="utf-8", **options
    ).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_primerack_indexes_plays_and_serves(source, tmp_path, visitor, solve):
    if source == "wheel":
        output(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", ROOT)
        (requirement,) = (tmp_path / "dist").glob("*.whl")
    elif need("git") and (ROOT / ".git").exists():
        requirement = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is not a git checkout")
    home = tmp_path / "env"
    venv.create(home, symlinks=True)
    output(
        sys.executable,
        "-m",
        "pip",
        "--python",
        home / "bin/python",
        "install",
        "--no-deps",
        requirement,
    )
    # The dependencies are borrowed. A folder added this way brings none of its own .pth files,
    # so the checkout stays out of reach.
    (packages,) = home.glob("lib/python*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    primerack = home / "bin/primerack"
    assert str(home) in output(home / "bin/python", "-c", "import data; print(data)", cwd=tmp_path)

    assert output(primerack, "--version", cwd=tmp_path).startswith("primerack, version ")
    asked = {
        "_PRIMERACK_COMPLETE": "bash_complete",
        "COMP_WORDS": "primerack draw -l gre",
        "COMP_CWORD": "3",
    }
    assert output(primerack, env=os.environ | asked) == "plain,greek\n"
    assert json.loads(output(primerack, "index", "--json", cwd=tmp_path))["definitions"] > 100_000
    assert "Score 8 of" in output(primerack, "play", "--rack", "robed", input="robed", cwd=tmp_path)
    with Server(os.environ["PRIMERACK_DB"], [primerack, "serve", "--port"], tmp_path) as server:
        page = visitor(server)
        type_words(page, solve(start_round(page))[:1])
        expect(page.get_by_role("status")).to_contain_text("✓")
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(250, 248, 243)")
