import shutil

import pytest

from indexer.api import Database, open_lexicon
from tests.support.programs import Server, chromium


@pytest.fixture(scope="session")
def server(bundled_template, tmp_path_factory):
    """One club on the bundled lexicon. Tests share it, so each uses names of its own."""
    with Server(shutil.copy(bundled_template, tmp_path_factory.mktemp("club"))) as server:
        yield server
        assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="session")
def solve(bundled_template):
    with Database(bundled_template) as db:
        lexicon = open_lexicon(db)
        yield lambda rack: [word for word, _ in lexicon.words(rack)]


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visitor(browser):
    """Opens a page in a browser of its own, signed up under a name if one is given."""
    from playwright.sync_api import expect

    expect.set_options(timeout=20_000)
    contexts, errors = [], []

    def open_page(server, path="", name=None, **options):
        contexts.append(browser.new_context(base_url=server.url, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        if name:
            assert page.request.post("/api/account/sign-up", data={"name": name, "pin": "2468"}).ok
        page.goto(f"/{path}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
