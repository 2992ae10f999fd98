"""What a coached round does for the player's cards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, select

from data.schema import cards, lexicons
from trainer.records.cards import Kind, record_review
from trainer.records.games import Game
from trainer.rules.scheduling import Grade

WORDS_NAMED = 12


def review_found(connection: Connection, game: Game, now: float) -> None:
    """Due words found in a coached round count as reviews: Good for a whole card, else Hard."""
    tile_set = game.puzzle.tile_set
    found, there = (
        Counter(tile_set.alphagram(tile_set.split(word)) for word in words)
        for words in (game.found, game.puzzle.answers)
    )
    for card in _cards_among(connection, game, found, cards.c.due <= game.deadline):
        whole = found[card.question] == there[card.question]
        record_review(connection, card.id, card.memory, Grade.GOOD if whole else Grade.HARD, now)


def summary(connection: Connection, game: Game) -> str:
    """The words of a coached round that counted as reviews, and the due ones that were missed."""
    tile_set = game.puzzle.tile_set
    card_of = {word: tile_set.alphagram(tile_set.split(word)) for word in game.puzzle.answers}
    reviewed, due = (
        {card.question for card in _cards_among(connection, game, set(card_of.values()), which)}
        for which in (cards.c.reviewed_at >= game.started_at, cards.c.due <= game.deadline)
    )
    said = {
        "Reviewed": [word for word in game.found if card_of[word] in reviewed],
        "Still due": [word for word, card in card_of.items() if card in due],
    }
    return " ".join(
        f"{label}: {', '.join(words[:WORDS_NAMED])}." for label, words in said.items() if words
    )


def _cards_among(
    connection: Connection, game: Game, alphagrams: Iterable[str], which: ColumnElement[bool]
) -> Sequence[Any]:
    names = select(lexicons.c.name).where(lexicons.c.version_id == game.version_id)
    query = select(cards).where(
        cards.c.player_id == game.player_id,
        cards.c.lexicon.in_(names),
        cards.c.kind == Kind.ANAGRAM,
        cards.c.question.in_(list(alphagrams)),
    )
    return connection.execute(query.where(which)).all()
