"""When a card comes up again, and how an answer is graded."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import IntEnum

DAY = 86_400
BOX_DAYS = (1, 4, 7, 12, 20, 30, 60, 90, 150, 270, 480)  # Zyzzyva's waits
REVIEW_STATE = 2  # fsrs.State.Review


class Grade(IntEnum):
    AGAIN = 1
    HARD = 2
    GOOD = 3
    EASY = 4


@dataclass(frozen=True)
class Memory:
    """FSRS's state of a card, and the tallies that a Zyzzyva cardbox keeps."""

    state: int = 1
    step: int | None = 0
    stability: float | None = None
    difficulty: float | None = None
    last_review: float | None = None
    correct: int = 0
    incorrect: int = 0
    streak: int = 0
    last_correct: float = 0
    box: int = 0

    @classmethod
    def from_box(cls, box: int, due: float, now: float, **tallies: int) -> "Memory":
        days = BOX_DAYS[min(box, len(BOX_DAYS) - 1)]
        return cls(REVIEW_STATE, None, days, 5.0, min(now, due - days * DAY), box=box, **tallies)

    def is_ahead_of(self, other: "Memory") -> bool:
        answers, theirs = self.correct + self.incorrect, other.correct + other.incorrect
        return answers > theirs and self.last_correct >= int(other.last_correct)


def nearest_box(days: float) -> int:
    return min(range(len(BOX_DAYS)), key=lambda box: abs(BOX_DAYS[box] - days))


def grade_answer(wanted: int, found: int, wrong: int, seconds: float, length: int) -> Grade:
    """A miss is Again, a wrong try or a slow answer Hard, and a quick one Easy."""
    if found < wanted:
        return Grade.AGAIN
    par = 3 + max(1, wanted) * length
    if wrong or seconds > 2 * par:
        return Grade.HARD
    return Grade.EASY if seconds < par / 2 else Grade.GOOD


def reschedule(memory: Memory, grade: Grade, now: float) -> tuple[Memory, float]:
    """The memory after a review, and when the card is next due."""
    from fsrs import Card, Rating, Scheduler, State

    last = memory.last_review
    card = Card(
        card_id=0,
        state=State(memory.state),
        step=memory.step,
        stability=memory.stability,
        difficulty=memory.difficulty,
        last_review=None if last is None else datetime.fromtimestamp(min(last, now), UTC),
    )
    scheduler = Scheduler(enable_fuzzing=False, maximum_interval=BOX_DAYS[-1])
    card, _ = scheduler.review_card(card, Rating(grade), datetime.fromtimestamp(now, UTC))
    right = grade != Grade.AGAIN
    return replace(
        memory,
        state=int(card.state),
        step=card.step,
        stability=card.stability,
        difficulty=card.difficulty,
        last_review=now,
        correct=memory.correct + right,
        incorrect=memory.incorrect + (not right),
        streak=max(0, memory.streak) + 1 if right else min(0, memory.streak) - 1,
        last_correct=now if right else memory.last_correct,
        box=max(memory.box, nearest_box(card.stability or 0)) if right else 0,
    ), card.due.timestamp()
