import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import go_to, table_rows
from tests.support.programs import Server, wait_until
from tests.support.terminal import Terminal


def test_two_players_from_a_terminal_and_a_pipe_reach_the_dashboard(full, solve, visitor):
    with Terminal(full.db) as terminal:
        terminal.enter("primerack play --player ann")
        terminal.shows("a) number of letters: 7")
        for typed, answer in [
            ("x", "not on the menu"),
            ("a", "7 or 8"),
            ("seven", "not a number"),
            ("6", "too small"),
            ("9", "too big"),
            ("7", "Your choice"),
            ("c", "Type a word"),
        ]:
            terminal.enter(typed)
            terminal.shows(answer)
        words = solve("".join(terminal.tiles()))
        terminal.enter("\r".join(words[:5]).lower())
        terminal.shows(f"✓ {words[4]}")
        terminal.press("Escape")
        terminal.shows("Your words (5)")
        terminal.press("Escape")
        terminal.shows("Saved game")
        terminal.enter("b\r45\rq")
        terminal.shows("time limit: 45 s")
        wait_until(lambda: full.json("play", "--player", "ann")[0]["seconds"] == 45)
    piped = full.json("play", "--player", "bob", stdin="\n".join(words[:2]))[-1]
    board = full.json("leaderboard")
    assert [(line["rank"], line["player"]) for line in board] == [(1, "ann"), (2, "bob")]
    assert board[1]["score"] == piped["score"] > 0

    with Server(full.db) as server:
        page = visitor(server, "leaderboards")
        page.get_by_text("Best round").click()
        expect(page.locator(".pr-table")).to_contain_text("Score")
        assert [row[1:3] for row in table_rows(page)] == [
            [x["player"], str(x["score"])] for x in board
        ]
        go_to(page, "History")
        expect(page.locator(".pr-opener")).to_have_text(["(hidden)"] * 2)
        expect(page.get_by_test_id("stVegaLiteChart").first).to_be_visible()


@pytest.mark.parametrize(
    ("command", "ready"), [("play --time 60", "Type a word"), ("guess", "Try 1")]
)
def test_ctrl_c_records_the_game_and_leaves_the_terminal_clean(full, command, ready):
    with Terminal(full.db, NO_COLOR="1") as terminal:
        check = "[ $before = $(stty -g) ] && echo clean$?"
        terminal.enter(f"before=$(stty -g); primerack {command} --player ann; {check}")
        terminal.shows(ready)
        terminal.ask("resize-window", "-x", "50", "-y", "20")
        terminal.press("C-c")
        terminal.shows("clean0")
        assert terminal.ask("display", "-p", "#{alternate_on} #{cursor_flag}").split() == ["0", "1"]
    assert [game["ranked"] for game in full.json("history", "--player", "ann")] == [True]


@pytest.mark.parametrize(("name", "total"), [("english", 100), ("spanish", 100), ("greek", 104)])
def test_a_whole_bag_is_played_through_a_crash(full, name, total):
    played = []
    with Terminal(full.db) as terminal:
        terminal.enter(f"primerack draw -l {name} -p --timer=3m20s --seed 5")
        for move in range(1, 100):
            screen = terminal.shows(f"Move {move} ", "The game is over")
            if "The game is over" in screen:
                break
            terminal.shows("Accept this draw?")
            rack = terminal.tiles()
            if move == 3:
                terminal.ask("respawn-pane", "-k", "primerack draw --resume")
                terminal.shows("Accept this draw?")
                assert terminal.tiles() == rack
            terminal.press("y", "Enter")
            assert re.search(r"3:[012]\d", terminal.shows("Which tiles were played?"))
            terminal.enter(",".join(rack[:6]).lower())
            played += rack[:6]
    assert (len(played), played.count("?")) == (total, 2)
