"""The study quiz: a card, then its answers with their hooks and definitions."""

import time

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from indexer.wording import describe_wait
from trainer.records import cards, quiz
from trainer.records.cards import WHOLE_DECK, Deck, Focus
from trainer.records.club import Club
from trainer.records.quiz import Question
from trainer.rules.scheduling import Grade
from trainer.terminal.screens.base import (
    ACCENT,
    BAD,
    GOOD,
    GameScreen,
    big_tiles,
    centred,
    prompt_line,
)

DOUBLE_PRESS = 0.6  # an Enter this soon after the last one is a slip, not giving up


class StudyScreen(GameScreen):
    def __init__(
        self, club: Club, player_id: int, question: Question, focus: Focus = WHOLE_DECK
    ) -> None:
        super().__init__()
        self.club, self.player_id, self.chosen = club, player_id, focus
        self._ask(question)

    def _ask(self, question: Question) -> None:
        self.question = question
        self.tried: list[str] = []
        self.graded: tuple[Grade, float] | None = None
        self.outlook = cards.outlook(self.club, Deck(self.player_id, question.lexicon.name))
        self._asked = self._entered = time.monotonic()

    def handle(self, key: str, character: str) -> None:
        club, player_id, question = self.club, self.player_id, self.question
        if key == "escape":
            self.exit()
        elif self.graded and character in tuple("1234"):
            grade = Grade(int(character))
            self.graded = grade, quiz.regrade(club, player_id, question.card_id, grade)
        elif self.graded:
            if key == "enter":
                self._next()
        elif key == "enter" and not self.typed and time.monotonic() - self._entered < DOUBLE_PRESS:
            return
        elif key == "enter" or (key == "space" and self.typed):
            text, self.typed = self.typed, ""
            self._entered = time.monotonic()
            self.tried.append(text)
            if not text or len(question.sort(self.tried)[0]) == len(question.answers):
                seconds = time.monotonic() - self._asked
                self.graded = quiz.answer(club, player_id, question, self.tried, seconds)
        else:
            self.edit(key, character)

    def _next(self) -> None:
        if question := quiz.next_question(
            self.club, self.player_id, self.question.lexicon, self.chosen
        ):
            self._ask(question)
        else:
            self.exit()

    def heading(self) -> tuple[str, str]:
        return (
            f"Study · {self.question.lexicon.name}",
            f"{self.outlook.due} due, {self.outlook.new} new",
        )

    def hints(self) -> dict[str, str]:
        if self.graded:
            grades = {str(grade.value): grade.name.lower() for grade in Grade}
            return {"Enter": "next card", **grades, "Esc": "leave"}
        return {"Enter": "answer, or give up on an empty line", "Esc": "leave"}

    def body(self) -> RenderableType:
        question = self.question
        right, wrong = question.sort(self.tried)
        parts: list[RenderableType] = [
            "",
            big_tiles([(t, "", ACCENT) for t in question.tiles], self.room),
        ]
        mistakes = centred(("  ".join(f"✗ {word}" for word in wrong), BAD))
        if not self.graded:
            return Group(
                *parts,
                centred((f"{question.prompt}: {len(right)} of {len(question.answers)}", "dim")),
                "",
                prompt_line(question.lexicon.tile_set.fold(self.typed)),
                "",
                centred(("  ".join(f"✓ {word}" for word in right), GOOD)),
                mistakes,
            )
        grade, due = self.graded
        again = f"{grade.name.capitalize()}: next {describe_wait(due - self.club.now())}"
        return Group(*parts, centred((again, "bold")), mistakes, self._answers(right))

    def _answers(self, right: list[str]) -> Table:
        table = Table("", "Front", "Word", "Back", "Definition", box=None, header_style="dim")
        table.columns[1].justify = "right"
        for word in map(self.question.lexicon.info, self.question.answers):
            sign, colour = ("✓", GOOD) if word.word in right else ("✗", BAD)
            hooks = map(self.question.lexicon.tile_set.write, (word.front_hooks, word.back_hooks))
            front, back = (Text(each, overflow="fold") for each in hooks)
            meaning = Text(word.definition or "")
            table.add_row(
                Text(sign, colour), front, Text(word.word, f"bold {colour}"), back, meaning
            )
        return table
