"""From Enter to the verdict in Chromium, against a plain Streamlit form that saves nothing."""

import sys
import time
from statistics import median

from benchmarks.measuring import SCRATCH, ms, new_club, report
from indexer.api import Database, open_lexicon
from tests.support.pages import start_round
from tests.support.programs import Server, chromium

PLAIN_FORM = """
import streamlit as st
with st.form("entry", clear_on_submit=True):
    word = st.text_input("Word")
    st.form_submit_button()
st.text(f"✓ {word.upper()} +")
"""
QUIET = ["--server.address=127.0.0.1", "--server.headless=true", "--browser.gatherUsageStats=false"]
STOPWATCH = """word => {
  window.taken = new Promise((done) => addEventListener("keydown", (event) => {
    new MutationObserver((_, observer) => {
      if (!document.body.textContent.includes(`✓ ${word} +`)) return;
      observer.disconnect();
      done(performance.now() - event.timeStamp);
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
  }, { once: true, capture: true }));
}"""


def main():
    (SCRATCH / "form.py").write_text(PLAIN_FORM, "utf-8")
    plain = [sys.executable, "-m", "streamlit", "run", SCRATCH / "form.py", *QUIET, "--server.port"]
    with (
        Server(new_club()) as ours,
        Server("", plain) as theirs,
        chromium() as browser,
        Database(ours.db) as db,
    ):
        page = browser.new_page()
        page.goto(ours.url)
        words = [word for word, _ in open_lexicon(db).words(start_round(page, 120))][:25]
        board = typing(page, words)
        page.goto(theirs.url)
        page.get_by_label("Word").click()
        form = typing(page, words)
    measured = f"{ms(board)}; a plain `st.form` takes {ms(form)}"
    report(
        "Enter to verdict, entry saved",
        measured,
        "< 25 ms, or half",
        board < 0.025 or board < form / 2,
    )


def typing(page, words):
    times = []
    for word in words:
        time.sleep(0.3)
        page.keyboard.type(word.lower())
        page.evaluate(STOPWATCH, word)
        page.keyboard.press("Enter")
        times.append(page.evaluate("window.taken") / 1000)
    return median(times)
