"""Steps on the dashboard's pages that several tests and benchmarks take."""


def rack_on(page):
    page.wait_for_selector("button.pr-tile")
    return "".join(page.locator("button.pr-tile span").all_inner_texts())


def start_round(page, seconds=None):
    if seconds:
        page.get_by_role("button", name=f"{seconds} s", exact=True).click()
    page.get_by_role("button", name="Start").click()
    return rack_on(page)


def type_words(page, words):
    page.keyboard.type("".join(f"{word.lower()}\n" for word in words))


def table_rows(page):
    return [row.split("\t") for row in page.locator(".pr-table tbody tr").all_inner_texts()]


def go_to(page, title):
    page.get_by_role("link", name=title, exact=True).first.click()


def unfold(page, title):
    """Open an expander, and let it stop sliding: until then, a click inside it can miss."""
    page.get_by_text(title).click()
    opened = page.locator("details[open]", has_text=title)
    opened.and_(page.locator(":not([style*=overflow])")).wait_for()
