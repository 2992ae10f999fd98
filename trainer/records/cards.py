"""Study cards: adding them, finding what is due, and rescheduling them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    delete,
    func,
    insert,
    select,
    true,
    update,
)

from data.errors import UserError
from data.schema import cards
from indexer.search import Span
from indexer.tiles import TileSet
from trainer.records.club import Club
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
class Focus:
    """The part of a deck that a player wants to be asked."""

    kind: Kind | None = None
    length: Span | None = None
    new_only: bool = False

    def conditions(self, tile_set: TileSet) -> Iterator[ColumnElement[bool]]:
        if self.kind:
            yield cards.c.kind == self.kind
        if self.new_only:
            yield cards.c.fresh == true()
        if self.length:
            tiles: Any = cards.c.question
            for letter in tile_set.long_letters:
                tiles = func.replace(tiles, letter, "*")
            yield func.length(func.replace(tiles, ",", "")).between(*self.length)


WHOLE_DECK = Focus()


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
    other_lexicons: list[str]  # where the player's cards are, if there are none here

    @property
    def summary(self) -> str:
        if self.other_lexicons:
            return f"No cards for this lexicon; yours are under {', '.join(self.other_lexicons)}."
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


def catch_up(club: Club, deck: Deck, elsewhere: Iterable[NewCard]) -> int:
    """Take over the state of alphagram cards that were answered more often in another program."""
    theirs = {card.question: card for card in elsewhere}
    query = select(cards.c.id, cards.c.question, cards.c.memory)
    changes = []
    with club.db.write() as connection:
        held = connection.execute(query.where(deck.rows, cards.c.kind == Kind.ANAGRAM))
        for card_id, question, ours in held:
            card = theirs.get(question)
            if card and card.memory and card.memory.is_ahead_of(Memory(**ours)):
                state = {"memory": vars(card.memory), "due": card.due, "before": None}
                changes.append({"card": card_id, "fresh": False, **state})
        if changes:
            connection.execute(CHANGE_CARD, changes)
    return len(changes)


def held_among(club: Club, deck: Deck, kind: Kind, wanted: Iterable[str]) -> set[str]:
    with club.db.read() as connection:
        return questions(connection, deck, kind).intersection(wanted)


def remove(club: Club, deck: Deck, kind: Kind, unwanted: set[str]) -> None:
    each = delete(cards).where(deck.rows, cards.c.kind == kind, cards.c.question == bindparam("q"))
    if unwanted:
        with club.db.write() as connection:
            connection.execute(each, [{"q": question} for question in unwanted])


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
        waiting = count(True, until=now), count(False, until=now)
        query = select(count(True) + count(False), *waiting, *each_day)
        total, new, due, *coming = connection.execute(query).one()
        others = select(cards.c.lexicon).where(cards.c.player_id == deck.player_id).distinct()
        elsewhere = [] if total else sorted(connection.scalars(others))
    return Outlook(total, new, due, dict(zip(days, coming, strict=True)), elsewhere)
