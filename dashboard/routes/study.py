"""Routes for the study quiz."""

from typing import Any

from dashboard import payloads
from dashboard.hosting import club
from dashboard.routes.calls import Call, checked, route
from data.errors import UserError
from indexer.search import Span
from indexer.wording import describe_wait
from trainer.records import cards, quiz
from trainer.records.cards import Deck, Focus, Kind
from trainer.rules.scheduling import Grade

MAX_TYPED = 200


def _focus(call: Call) -> Focus:
    kind, length = call.field("kind", ""), call.field("length", 0)
    if kind not in ("", *Kind):
        raise UserError(f"kind must be {' or '.join(Kind)}.")
    return Focus(
        Kind(kind) if kind else None,
        Span(length, length) if length else None,
        call.field("new", False),
    )


def next_card(call: Call) -> dict[str, Any]:
    lexicon, player = call.lexicon(), call.member()
    question = quiz.next_question(club(), player.id, lexicon, _focus(call))
    summary = cards.outlook(club(), Deck(player.id, lexicon.name)).summary
    card = question and {
        "id": question.card_id,
        "prompt": question.prompt,
        **payloads.typable(lexicon.tile_set, question.tiles),
        "count": len(question.answers),
        "kind": question.kind,
    }
    return {"card": card, "summary": summary}


def check(call: Call) -> dict[str, Any]:
    """Takes all that has been typed for the card; grades it when it is complete or given up."""
    sent: list[Any] = call.field("typed", [])
    typed = [checked("typed", text, str) for text in sent[:MAX_TYPED]]
    seconds, giving_up = call.field("milliseconds", 0) / 1000, call.field("give_up", False)
    player = call.member()
    question = quiz.question_for(club(), player.id, call.path_id())
    right, wrong = question.sort(typed)
    state: dict[str, Any] = {"right": right, "wrong": wrong}
    if giving_up or len(right) == len(question.answers):
        state |= _graded(*quiz.answer(club(), player.id, question, typed, seconds))
        state["answers"] = [vars(question.lexicon.info(word)) for word in question.answers]
    return state


def regrade(call: Call) -> dict[str, Any]:
    number = call.field("grade", 0)
    if number not in list(Grade):
        raise UserError("grade must be 1 (again), 2 (hard), 3 (good) or 4 (easy).")
    grade = Grade(number)
    return _graded(grade, quiz.regrade(club(), call.member().id, call.path_id(), grade))


def _graded(grade: Grade, due: float) -> dict[str, Any]:
    return {"grade": int(grade), "next": describe_wait(due - club().now())}


ROUTES = [
    route("POST", "/cards/next", next_card),
    route("POST", "/cards/{id}/check", check),
    route("POST", "/cards/{id}/grade", regrade),
]
