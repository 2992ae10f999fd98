"""The dashboard's charts."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any

import altair as alt
import pandas as pd
import streamlit as st

from trainer.records.history import ROLLING, Activity, Trend

GOLD, GREY = "#c98a1b", "#8a8f98"
WEEKS = 26


def _chart(rows: Iterable[Mapping[str, Any]], height: int = 220) -> alt.Chart:
    return alt.Chart(pd.DataFrame(rows), height=height)


def _show(chart: Any) -> None:
    st.altair_chart(chart, width="stretch")


def _by_player(players: Iterable[str]) -> alt.Color:
    return alt.Color("Player:N", sort=list(players), legend=alt.Legend(orient="bottom", title=None))


def _rounds_axis() -> alt.X:
    axis = alt.Axis(tickMinStep=1, format="d", grid=False)
    return alt.X("number:Q", title="Round", axis=axis, scale=alt.Scale(zero=False, nice=False))


def progress(trend: Trend) -> None:
    base = _chart((point._asdict() for point in trend.points), 260).encode(x=_rounds_axis())
    scores = base.mark_circle(color=GREY, size=45).encode(
        y=alt.Y("score:Q", title=f"Score, and average of {ROLLING}"),
        tooltip=["score:Q", alt.Tooltip("share:Q", title="% of possible"), "average:Q"],
    )
    _show(scores + base.mark_line(color=GOLD, strokeWidth=3).encode(y="average:Q"))


def progress_together(trends: Mapping[str, Trend]) -> None:
    rows = (p._asdict() | {"Player": name} for name, trend in trends.items() for p in trend.points)
    few = max(len(trend.points) for trend in trends.values()) < 30
    lines = _chart(rows, 300).mark_line(strokeWidth=3, point=few)
    average = alt.Y("average:Q", title=f"Average of {ROLLING} rounds")
    _show(lines.encode(x=_rounds_axis(), y=average, color=_by_player(trends)))


def lengths_together(trends: Mapping[str, Trend]) -> None:
    rows = (
        {"Player": name, "Letters": length, "% found": share}
        for name, trend in trends.items()
        for length, share in trend.by_length.items()
    )
    _show(
        _chart(rows, 280)
        .mark_bar()
        .encode(
            x=alt.X("Letters:O", axis=alt.Axis(labelAngle=0)),
            xOffset=alt.XOffset("Player:N", sort=list(trends)),
            y="% found:Q",
            color=_by_player(trends),
        )
    )


def bars(values: Mapping[Any, float], label: str, measure: str) -> None:
    rows = ({label: str(key), measure: value} for key, value in values.items())
    _show(
        _chart(rows)
        .mark_bar(color=GOLD, cornerRadiusEnd=3)
        .encode(
            x=alt.X(f"{label}:N", sort=None, axis=alt.Axis(labelAngle=0, labelOverlap=True)),
            y=alt.Y(f"{measure}:Q", axis=alt.Axis(tickMinStep=1, format="d")),
        )
    )


def calendar(activity: Activity) -> None:
    today = activity.today
    first = today - timedelta(days=today.weekday(), weeks=WEEKS - 1)
    days = [first + timedelta(days=n) for n in range((today - first).days + 1)]
    rows = (
        {
            "Day": str(day),
            "week": f"{day - timedelta(days=day.weekday()):%d %b}",
            "weekday": f"{day:%a}",
            "Games": activity.games_by_day.get(day, 0),
        }
        for day in days
    )
    shade = alt.Color("Games:Q", scale=alt.Scale(range=["#ecd09a", "#a86c08"]), legend=None)
    gaps = alt.Scale(paddingInner=0.18)
    monthly = alt.Axis(labelAngle=0, labelExpr="datum.label <= '08' ? slice(datum.label, 3) : ''")
    _show(
        _chart(rows, 190)
        .mark_rect(cornerRadius=2)
        .encode(
            x=alt.X("week:N", sort=None, title=None, scale=gaps, axis=monthly),
            y=alt.Y("weekday:N", sort=None, title=None, scale=gaps),
            color=alt.when("datum.Games > 0").then(shade).otherwise(alt.value("#8a8f9826")),
            tooltip=["Day:N", "Games:Q"],
        )
    )
