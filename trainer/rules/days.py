"""Days, weeks, months and streaks."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta, tzinfo

PERIODS = ("day", "week", "month", "all")
ALL_TIME = date(2000, 1, 1)
ONE_DAY = timedelta(days=1)


def period_start(period: str, day: date) -> date:
    """Weeks start on Monday."""
    if period == "week":
        return day - day.weekday() * ONE_DAY
    if period == "month":
        return day.replace(day=1)
    return day if period == "day" else ALL_TIME


def end_of(day: date, zone: tzinfo) -> float:
    return datetime.combine(day + ONE_DAY, time(), zone).timestamp()


def day_streaks(days: Iterable[date], today: date) -> tuple[int, int]:
    """The current and the longest run of days. A run is alive until a whole day is missed."""
    run = longest = 0
    last = date.min
    for day in sorted(set(days)):
        run = run + 1 if day - last == ONE_DAY else 1
        longest, last = max(longest, run), day
    return run if today - last <= ONE_DAY else 0, longest


def win_streaks(wins: Iterable[bool]) -> tuple[int, int]:
    """The current and the longest run of wins, given the results from oldest to newest."""
    run = longest = 0
    for won in wins:
        run = run + 1 if won else 0
        longest = max(longest, run)
    return run, longest
