import re
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from dashboard.sitemap import PAGES
from tests.support.pages import go_to, rack_on, start_round, table_rows, type_words, unfold
from tests.support.programs import ROOT, Command, Server, wait_until

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def found_chips(page):
    return page.locator('[aria-label="Words found"] .pr-chip')


def stored(server, sql):
    with closing(sqlite3.connect(server.db)) as file:
        return file.execute(sql).fetchone()[0]


def test_sign_up_play_reload_and_delete_a_score(server, visitor, solve):
    page = visitor(server, "account")
    page.get_by_label("Name").first.fill("Renée")
    page.get_by_label("PIN", exact=True).first.fill("12")
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_text("A PIN is 4 or more digits")).to_be_visible()
    page.get_by_label("PIN", exact=True).first.fill("2468")
    page.keyboard.press("Enter")

    rack = start_round(page, 120)
    words = solve(rack)
    type_words(page, [*words[:3], "qqqq"])
    expect(page.get_by_role("status")).to_have_text("QQQQ: not on this rack")
    wait_until(lambda: int(page.get_by_role("timer").inner_text()) <= 118)
    page.reload()
    assert rack_on(page) == rack
    assert 80 < int(page.get_by_role("timer").inner_text()) <= 118
    expect(found_chips(page)).to_have_count(3)
    go_to(page, "Words")
    expect(page.get_by_role("alert")).to_contain_text("ranked round running")
    go_to(page, "Play")
    page.get_by_role("button", name="End round").click()
    expect(page.locator(".pr-headline")).to_contain_text(f"Ranked · 3 of {len(words)} words")
    assert page.evaluate("document.cookie").count("primerack") == 0

    go_to(page, "History")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert " ".join(words[:3]) in Path(download.value.path()).read_text("utf-8-sig")
    page.get_by_role("button", name=rack).click()
    expect(page.get_by_role("dialog")).to_contain_text("As typed")
    unfold(page, "Delete this score")
    page.get_by_label("PIN").fill("0000")
    page.get_by_role("button", name="Delete score").click()
    expect(page.get_by_text("Wrong PIN.")).to_be_visible()
    board = ("leaderboard", "--time", 120)
    assert "Renée" in [line["player"] for line in Command(server.db).json(*board)]
    page.get_by_label("PIN").fill("2468")
    page.get_by_role("button", name="Delete score").click()
    expect(page.get_by_text("Renée has no games yet.")).to_be_visible()
    assert "Renée" not in [line["player"] for line in Command(server.db).json(*board)]

    go_to(page, "Account")
    unfold(page, "Delete your account")
    page.get_by_label("PIN", exact=True).fill("2468")
    page.get_by_role("button", name="Delete my account").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_no_word_is_lost_across_a_disconnect(server, visitor, solve):
    page = visitor(server)
    page.get_by_text("Practice options").click()
    page.get_by_label("Your own rack").fill("retains")
    start_round(page, 60)
    for number, word in enumerate(solve("retains")[:30]):
        if number in (10, 17):
            page.context.set_offline(number == 10)
        if number == 16:
            expect(page.get_by_role("status")).to_contain_text("Not saved yet")
        type_words(page, [word])
        time.sleep(0.3)
    expect(found_chips(page)).to_have_count(30)
    assert stored(server, "SELECT entered FROM games ORDER BY id DESC") == 30


def test_a_guest_on_a_phone_taps_a_word_and_challenges_a_friend(server, visitor, solve):
    page = visitor(server, **PHONE)
    word = solve(start_round(page))[0]
    for letter in word:
        page.locator(f'button.pr-tile[aria-label="{letter}"]:not(.pr-used)').first.tap()
    page.get_by_role("button", name="Enter", exact=True).tap()
    expect(page.get_by_role("status")).to_contain_text(f"✓ {word}")
    page.get_by_role("button", name="End round").tap()
    page.get_by_role("button", name="Challenge a friend").tap()
    link = page.get_by_label("Challenge link").input_value()

    friend = visitor(server, link.removeprefix(f"{server.url}/"), "friend")
    expect(friend.get_by_text("A guest challenges you")).to_be_visible()
    assert solve(start_round(friend))[0] == word
    friend.get_by_role("button", name="End round").click()
    expect(friend.get_by_text("You lost to Guest, 0 to")).to_be_visible()
    assert [(row[1], row[3]) for row in table_rows(friend)] == [("Guest", word), ("friend", "")]

    page.get_by_role("link", name="Sign in to be ranked").tap()
    page.get_by_label("Name").first.fill("sender")
    page.get_by_label("PIN", exact=True).first.fill("2468")
    page.get_by_role("button", name="Sign up").tap()
    expect(page.get_by_text("Your challenge: You beat friend")).to_be_visible()
    page.get_by_test_id("stExpandSidebarButton").tap()
    go_to(page, "History")
    expect(page.get_by_test_id("stSidebar")).not_to_be_in_viewport()
    expect(page.locator(".pr-table").first).to_contain_text("Rack, practice")


def test_a_server_restart_in_mid_round_leaves_the_keyboard_with_the_game(full, visitor):
    with Server(full.env["PRIMERACK_DB"]) as server:
        page = visitor(server)
        page.get_by_text("Practice options").click()
        page.get_by_label("Your own rack").fill("retains")
        start_round(page, 120)
        page.evaluate("""new MutationObserver((changes) => (window.warned ||= changes.some(
            ({addedNodes}) => [...addedNodes].some((n) => /Connection error/.test(n.textContent))
        ))).observe(document.body, {childList: true})""")
        server.kill()
        page.wait_for_function("window.warned", timeout=60_000)
        expect(page.get_by_role("dialog")).to_have_count(0)
        type_words(page, ["stain", "train"])
        server.start()
        expect(found_chips(page)).to_have_count(2)


def test_guess_by_keyboard_alone_with_a_reload(server, visitor):
    page = visitor(server, "guess", "guesser")
    page.wait_for_selector(".pr-grid")
    type_words(page, ["zzzzz"])
    expect(page.locator(".pr-toast")).to_have_text("Not in the word list")
    for _ in range(5):
        page.keyboard.press("Backspace")
    type_words(page, ["xylyl", "crwth"])
    expect(page.locator(".pr-hidden")).to_contain_text(re.compile("^C (in place|elsewhere|not in)"))
    page.reload()
    expect(page.locator(".pr-cell[data-mark]")).to_have_count(10)
    expect(page.locator(".pr-key[data-mark]")).to_have_count(8)
    answer = stored(server, "SELECT answer FROM games ORDER BY id DESC")
    type_words(page, [answer])
    expect(page.get_by_text(f"Solved in 3: {answer}")).to_be_visible()
    expect(page.get_by_label("Share grid", exact=True)).to_have_value(
        re.compile("3/6\n.*\n.*\n🟩🟩🟩🟩🟩")
    )
    expect(page.get_by_text("How each try narrowed it")).to_be_visible()


def test_the_daily_gives_three_racks_and_then_its_board(server, visitor):
    page = visitor(server, "daily", "regular")
    start_round(page)
    for number in (1, 2, 3):
        expect(page.locator(".pr-status")).to_contain_text(f"rack {number} of 3")
        page.get_by_role("button", name="End round").click()
        if number < 3:
            expect(page.get_by_text(f"Racks: {number} of 3")).to_be_visible()
            page.get_by_role("button", name="Next rack").click()
    expect(page.get_by_text("That was the last rack")).to_be_visible()
    expect(page.get_by_label("to share")).to_have_value(re.compile(r"\n0 \+ 0 \+ 0 = 0 points"))
    expect(page.locator(".pr-own").first).to_contain_text("regular")
    page.get_by_role("button", name="Now play today's word").click()
    page.wait_for_selector(".pr-grid")
    type_words(page, ["xylyl"])
    page.get_by_role("button", name="Give up").click()
    expect(page.locator(".pr-keyboard")).to_be_visible()
    page.get_by_role("button", name="Give up? Press again").click()
    expect(page.get_by_text("The word was")).to_be_visible()


def test_a_card_added_in_the_terminal_is_reviewed_in_the_browser(server, visitor):
    page, cli = visitor(server, name="student"), Command(server.db)
    cli.run("study", "add", "--player", "student", "--anagram", "jukebox")
    go_to(page, "Study")
    expect(page.get_by_text("0 of 1")).to_be_visible()
    type_words(page, ["jukebox"])
    expect(page.locator(".pr-table")).to_contain_text("record player")
    page.keyboard.press("1")
    expect(page.get_by_text("comes back in 1 minute")).to_be_visible()
    (deck,) = cli.json("study", "due", "--player", "student")
    assert (deck["total"], deck["new"], sum(deck["forecast"].values())) == (1, 0, 1)

    page.get_by_text("Add, export").click()
    page.get_by_role("tab", name="From a word file").click()
    page.locator("input[type=file]").first.set_input_files(
        {"name": "w.txt", "mimeType": "text/plain", "buffer": b"qi\nza\n"}
    )
    expect(page.get_by_text("w.txt")).to_be_visible()
    page.get_by_role("button", name="Add its cards").first.click()
    expect(page.get_by_text("Added 2 cards.")).to_be_visible()


def test_every_page_fits_a_phone_asks_no_other_site_and_keeps_a_name_as_text(server, visitor):
    name = "![x](/hit) <img src=/hit> **b**"
    page = visitor(server, name=name, color_scheme="dark", **PHONE)
    for who in (name, "rival"):
        for _ in range(5):
            Command(server.db).run("play", "--player", who, stdin="at\nto\nin\nre\n")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    for address in PAGES[1:]:
        page.goto(f"/{address}")
        page.wait_for_selector("h1, .pr-grid")
        page.wait_for_selector("[data-test-script-state=notRunning]")
        expect(page.locator("[data-testid=stException], .pr-error")).to_have_count(0)
        assert page.get_by_test_id("stMain").evaluate(
            "main => main.scrollWidth <= main.clientWidth"
        )
        if address in ("leaderboards", "compare", "account"):
            expect(page.get_by_test_id("stMain")).to_contain_text(name)
    assert not [url for url in asked if "hit" in url or server.url not in url]


def test_the_words_page_finds_explains_and_searches(server, visitor):
    page = visitor(server, "words")
    page.get_by_label("Your tiles").fill("qi?")
    page.keyboard.press("Enter")
    expect(page.locator(".pr-table")).to_contain_text("QIS")
    page.get_by_role("radio", name="Word", exact=True).click()
    page.get_by_label("Word", exact=True).fill("hunters")
    page.keyboard.press("Enter")
    expect(page.locator(".pr-table")).to_contain_text("430,272")
    page.get_by_role("radio", name="Judge").click()
    page.get_by_label("All the words").fill("qi, zq")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("The play is NOT valid in english.")
    page.get_by_text("Search", exact=True).click()
    page.get_by_label("Pattern").fill("zyzz*")
    page.keyboard.press("Enter")
    expect(page.locator(".pr-table td:first-child")).to_have_text(["ZYZZYVA", "ZYZZYVAS"])


def test_streamlit_run_on_an_empty_database_says_how_to_start(tmp_path, visitor):
    command = [sys.executable, "-m", "streamlit", "run", "dashboard", "--server.port"]
    with Server(tmp_path / "new.db", command, cwd=ROOT) as server:
        page = visitor(server)
        for title in ("Leaderboards", "History", "Compare"):
            go_to(page, title)
            expect(page.get_by_role("heading", name=title)).to_be_visible()
            expect(page.get_by_role("link", name="Play a round")).to_be_visible()
        assert server.log.strip() == f"Primerack is at {server.url}. Ctrl+C stops it."


def test_three_browsers_play_a_room_to_its_end(server, visitor, solve):
    host = visitor(server, "rooms", "host")
    host.get_by_label("Seconds a round").fill("12")
    host.get_by_label("Rounds", exact=True).fill("2")
    host.get_by_role("button", name="Open the room").click()
    code = host.locator(".pr-code").inner_text()
    expect(host.get_by_alt_text("QR code")).to_be_visible()
    second = visitor(server, f"rooms?code={code}", "second", **PHONE)
    third = visitor(server, f"rooms?code={code}")
    third.get_by_label("Name").first.fill("third")
    third.get_by_label("PIN", exact=True).first.fill("2468")
    third.keyboard.press("Enter")
    projector = visitor(server, f"rooms?code={code}&projector=1")
    expect(projector.get_by_text("Players: 3")).to_be_visible()
    pages = [host, second, third]

    for number in (1, 2):
        host.get_by_role("button", name=f"Start round {number}").click()
        (rack,) = {rack_on(page) for page in pages}
        words = solve(rack)
        for count, page in enumerate(pages, 1):
            type_words(page, words[:count])
        expect(found_chips(third)).to_have_count(3)
        score = third.locator(".pr-score b").inner_text()
        expect(host.locator(".pr-table tbody tr").first).to_contain_text(f"third{score}")
        if number == 1:
            second.reload()
            expect(found_chips(second)).to_have_count(2)
        expect(projector.get_by_text("Only one player found")).to_be_visible()
    for page in (*pages, projector):
        expect(page.get_by_text("third wins")).to_be_visible()
    standings = [table_rows(page)[:3] for page in (*pages, projector)]
    assert [row[1] for row in standings[0]] == ["third", "second", "host"]
    assert standings == standings[:1] * 4
    with host.expect_download() as download:
        host.get_by_role("button", name="Download the scores").click()
    sheet = Path(download.value.path()).read_text("utf-8-sig").splitlines()
    assert sheet[0] == "rank,player,round 1,round 2,total"
    assert [line.split(",")[3:] for line in sheet[1:]] == [row[2:] for row in standings[0]]
