"""Study cards: adding them, finding what is due, and rescheduling them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select, update

from data.errors import UserError
from data.schema import cards, lexicons
from trainer.records.club import Club
from trainer.records.games import Game
from trainer.rules.days import ONE_DAY, end_of
from trainer.rules.scheduling import Grade, Memory, reschedule

MAX_CARDS = 500_000  # for a player and lexicon
FORECAST_DAYS = 14
CHANGE_CARD = update(cards).where(cards.c.id == bindparam("card"))


class Kind(StrEnum):
    ANAGRAM = "anagram"  # the question is an alphagram
    HOOKS = "hooks"  # the question is a word


@dataclass(frozen=True)
class Deck:
    """One player's cards for one lexicon."""

    player_id: int
    lexicon: str

    @property
    def rows(self) -> ColumnElement[bool]:
        return (cards.c.player_id == self.player_id) & (cards.c.lexicon == self.lexicon)


@dataclass(frozen=True)
class NewCard:
    question: str
    memory: Memory | None = None  # for a card with a past
    due: float | None = None


@dataclass(frozen=True)
class Outlook:
    total: int
    new: int
    due: int
    forecast: dict[date, int]  # reviews that fall on each coming day; today's include the overdue

    @property
    def summary(self) -> str:
        if not self.total:
            return "No cards yet. Play a few rounds and your misses become cards, or add some."
        return f"{self.due:,} due now and {self.new:,} new, of {self.total:,} in all."


def questions(connection: Connection, deck: Deck, kind: Kind) -> set[str]:
    return set(connection.scalars(select(cards.c.question).where(deck.rows, cards.c.kind == kind)))


def add(club: Club, deck: Deck, kind: Kind, wanted: Iterable[NewCard], source: str) -> int:
    """Add the cards that the deck lacks, in this order, and return how many that was."""
    wanted = list(wanted)
    with club.db.write() as connection:
        return add_within(club, connection, deck, kind, wanted, source)


def add_within(
    club: Club,
    connection: Connection,
    deck: Deck,
    kind: Kind,
    wanted: Sequence[NewCard],
    source: str,
) -> int:
    now, today = club.moment()
    held = questions(connection, deck, kind)
    shared = {**vars(deck), "kind": kind, "source": source, "added_on": today}
    rows = []
    for card in wanted:
        if card.question not in held:
            held.add(card.question)
            own = {"question": card.question, "due": card.due or now, "fresh": not card.memory}
            rows.append({**shared, **own, "memory": vars(card.memory) if card.memory else {}})
    if len(held) > MAX_CARDS:
        raise UserError(f"That would make more than {MAX_CARDS:,} cards; add fewer.")
    if rows:
        connection.execute(insert(cards), rows)
    return len(rows)


def remove(club: Club, deck: Deck, kind: Kind, unwanted: Iterable[str]) -> int:
    each = delete(cards).where(deck.rows, cards.c.kind == kind, cards.c.question == bindparam("q"))
    with club.db.write() as connection:
        held = questions(connection, deck, kind).intersection(unwanted)
        if held:
            connection.execute(each, [{"q": question} for question in held])
    return len(held)


def due_cards(connection: Connection, deck: Deck, now: float, limit: int, *more: Any) -> list[Any]:
    """Reviews first, longest overdue first; then new cards in the order they were added."""
    found: list[Any] = []
    for fresh in (False, True):
        query = select(cards).where(deck.rows, cards.c.fresh == fresh, cards.c.due <= now, *more)
        if len(found) < limit:
            found += connection.execute(query.order_by(cards.c.due, cards.c.id).limit(limit))
    return found[:limit]


def record_review(
    connection: Connection, card_id: int, before: dict[str, Any], grade: Grade, at: float
) -> float:
    """Reschedule a card from the memory it had before this review. Returns when it is due."""
    memory, due = reschedule(Memory(**before), grade, at)
    changes = {"memory": vars(memory), "before": before, "due": due, "reviewed_at": at}
    connection.execute(CHANGE_CARD, {"card": card_id, "fresh": False, **changes})
    return due


def review_found(connection: Connection, game: Game, now: float) -> None:
    """Due words found in a coached round count as reviews: Good for a whole card, else Hard."""
    tile_set = game.puzzle.tile_set
    found, there = (
        Counter(tile_set.alphagram(tile_set.split(word)) for word in words)
        for words in (game.found, game.puzzle.answers)
    )
    names = select(lexicons.c.name).where(lexicons.c.version_id == game.version_id)
    query = select(cards).where(
        cards.c.player_id == game.player_id,
        cards.c.lexicon.in_(names),
        cards.c.kind == Kind.ANAGRAM,
        cards.c.question.in_(list(found)),
        cards.c.due <= game.deadline,
    )
    for card in connection.execute(query).all():
        whole = found[card.question] == there[card.question]
        record_review(connection, card.id, card.memory, Grade.GOOD if whole else Grade.HARD, now)


def outlook(club: Club, deck: Deck) -> Outlook:
    now, today = club.moment()
    zone = club.zone()
    days = [today + ahead * ONE_DAY for ahead in range(FORECAST_DAYS)]
    ends = [end_of(day, zone) for day in days]

    def count(fresh: bool, after: float = -1, until: float = 1e18) -> Any:
        within = cards.c.fresh == fresh, cards.c.due > after, cards.c.due <= until
        return select(func.count()).where(deck.rows, *within).scalar_subquery()

    each_day = [count(False, *span) for span in zip([-1.0, *ends], ends, strict=False)]
    with club.db.read() as connection:
        query = select(count(True), count(False), count(False, until=now), *each_day)
        new, seen, due, *coming = connection.execute(query).one()
    return Outlook(new + seen, new, due, dict(zip(days, coming, strict=True)))
