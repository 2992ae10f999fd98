"""Counts and waits as people read them, in a terminal or on a page."""


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def describe_wait(seconds: float) -> str:
    for unit, size in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds > 0.95 * size:
            return f"in {plural(round(seconds / size), unit)}"
    return "in a minute"
