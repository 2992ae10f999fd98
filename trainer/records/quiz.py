"""Asking a card, checking the answers, and grading it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, select

from data.errors import NotFound
from data.schema import cards
from indexer.catalogue import open_lexicon
from indexer.lexicon import Lexicon
from indexer.tiles import Rack
from trainer.records.cards import (
    CHANGE_CARD,
    WHOLE_DECK,
    Deck,
    Focus,
    Kind,
    due_cards,
    record_review,
)
from trainer.records.club import Club
from trainer.records.games import MAX_ID
from trainer.rules.rack_round import MAX_ENTRY_LENGTH
from trainer.rules.scheduling import DAY, Grade, grade_answer

SET_ASIDE = 30 * DAY  # for a card whose words a replaced lexicon no longer has


@dataclass(frozen=True)
class Question:
    card_id: int
    kind: Kind
    tiles: Rack
    answers: list[str]
    lexicon: Lexicon

    @property
    def prompt(self) -> str:
        if self.kind == Kind.HOOKS:
            return "Type every letter that makes a word before or after this one"
        return "Type every word that uses all these tiles"

    def sort(self, typed: Sequence[str]) -> tuple[list[str], list[str]]:
        """The different right and wrong entries."""
        words = dict.fromkeys(word for text in typed for word in self._meant(text))
        right = [word for word in words if word in self.answers]
        return right, [word for word in words if word and word not in self.answers]

    def _meant(self, text: str) -> list[str]:
        """On a hook card, one tile stands for the words that it makes."""
        tiles = self.lexicon.tile_set.spell(text[:MAX_ENTRY_LENGTH])
        typed, stem = "".join(tiles), "".join(self.tiles)
        hooked = (typed + stem, stem + typed) if self.kind == Kind.HOOKS and len(tiles) == 1 else ()
        return [word for word in hooked if word in self.answers] or [typed]


def next_question(
    club: Club, player_id: int, lexicon: Lexicon, focus: Focus = WHOLE_DECK
) -> Question | None:
    wanted = list(focus.conditions(lexicon.tile_set))
    while True:
        with club.db.read() as connection:
            due = due_cards(connection, Deck(player_id, lexicon.name), club.now(), 1, *wanted)
        if not due:
            return None
        question = _ask(lexicon, due[0])
        if question.answers:
            return question
        with club.db.write() as connection:
            connection.execute(CHANGE_CARD, {"card": due[0].id, "due": club.now() + SET_ASIDE})


def question_for(club: Club, player_id: int, card_id: int) -> Question:
    with club.db.read() as connection:
        card = _own_card(connection, player_id, card_id)
    return _ask(open_lexicon(club.db, card.lexicon), card)


def answer(
    club: Club, player_id: int, question: Question, typed: Sequence[str], seconds: float
) -> tuple[Grade, float]:
    """Grade the card and return when it is next due. An answer sent twice counts once."""
    right, wrong = question.sort(typed)
    grade = grade_answer(
        len(question.answers), len(right), len(wrong), seconds, len(question.tiles)
    )
    with club.db.write() as connection:
        card, now = _own_card(connection, player_id, question.card_id), club.now()
        if card.due > now:
            return grade, card.due
        return grade, record_review(connection, card.id, card.memory, grade, now)


def regrade(club: Club, player_id: int, card_id: int, grade: Grade) -> float:
    """Overrule the grade of the card's last review."""
    with club.db.write() as connection:
        card = _own_card(connection, player_id, card_id)
        if card.before is None:
            raise NotFound("That card has not been answered yet.")
        return record_review(connection, card_id, card.before, grade, card.reviewed_at)


def _own_card(connection: Connection, player_id: int, card_id: int) -> Any:
    query = select(cards).where(cards.c.id == min(card_id, MAX_ID), cards.c.player_id == player_id)
    card = connection.execute(query).first()
    if card is None:
        raise NotFound("There is no such card.")
    return card


def _ask(lexicon: Lexicon, card: Any) -> Question:
    tile_set = lexicon.tile_set
    tiles = tile_set.read(card.question)
    if not tile_set.has_tiles(tiles):
        answers = []
    elif card.kind == Kind.HOOKS:
        word = lexicon.info(card.question)
        hooked = [x + word.word for x in word.front_hooks] + [
            word.word + x for x in word.back_hooks
        ]
        answers = list(dict.fromkeys(hooked))
    else:
        answers = [word for word, _ in lexicon.words(tiles, exact=True)]
    return Question(card.id, Kind(card.kind), tiles, answers, lexicon)
