"""Games as the boards get them. Nothing here gives an answer away before its game has ended."""

from typing import Any

from dashboard.hosting import club
from indexer.tiles import PLAIN_FORMS, Rack, TileSet
from trainer.records import challenges, guesses
from trainer.records.games import Game
from trainer.records.results import result_of
from trainer.rules import guess_review
from trainer.rules.guess import TRIES, keyboard
from trainer.rules.rack_round import Entry

ENTRIES_SHOWN = 500


def tiles(tile_set: TileSet, rack: Rack) -> list[dict[str, Any]]:
    return [{"letter": tile, "points": tile_set.points[tile]} for tile in rack]


def typable(tile_set: TileSet, rack: Rack) -> dict[str, Any]:
    return {"tiles": tiles(tile_set, rack), "typed_as": tile_set.replacements}


def progress(game: Game) -> dict[str, Any]:
    puzzle = game.puzzle
    return {
        "score": game.score,
        "found": [{"word": word, "points": puzzle.answers[word]} for word in game.found],
        "left": [[n, there - found] for n, (found, there) in puzzle.by_length(game.found).items()],
        "finished": game.finished,
    }


def verdicts(entries: list[Entry]) -> list[dict[str, Any]]:
    return [vars(entry) for entry in entries]


def _game(game: Game) -> dict[str, Any]:
    return {"id": game.id, "origin": game.origin, "ranked": game.ranked}


def rack_round(game: Game) -> dict[str, Any]:
    return {
        **_game(game),
        **progress(game),
        **typable(game.puzzle.tile_set, game.puzzle.rack),
        "seconds": game.seconds,
        "daily_slot": game.daily_slot,
        "result": _round_result(game) if game.finished else None,
        "remaining": max(0, game.deadline - club().now()),
    }


def _round_result(game: Game) -> dict[str, Any]:
    result, puzzle, found = result_of(club(), game), game.puzzle, set(game.found)
    return {
        "possible": puzzle.possible,
        "share": result.share,
        "standing": result.standing,
        "coaching": result.coaching,
        "best_missed": result.best_missed,
        "field": result.field,
        "rivals": [vars(rival) for rival in result.rivals],
        "invalid": [{"text": text, "verdict": why} for text, why in result.invalid.items()],
        "entries": verdicts(result.entries[:ENTRIES_SHOWN]),
        "can_send": challenges.can_send(club(), game),
        "words": [
            {
                "word": word,
                "points": points,
                "length": len(puzzle.tile_set.split(word)),
                "found": word in found,
                "finders": result.finders[word],
                "definition": result.definitions.get(word),
            }
            for word, points in puzzle.answers.items()
        ],
    }


def alphabet(tile_set: TileSet) -> dict[str, Any]:
    """`typed_as` has the keys whose letters a browser can't work out by dropping marks."""
    ligatures = {key: tile_set.fold(key) for form in PLAIN_FORMS for key in (form, form.lower())}
    return {"keyboard": keyboard(tile_set), "typed_as": {**ligatures, **tile_set.replacements}}


def guess_game(game: Game) -> dict[str, Any]:
    grid = game.grid
    return {
        **_game(game),
        **alphabet(grid.tile_set),
        "length": game.size,
        "tries": TRIES,
        "hard": grid.hard,
        "rows": [{"tiles": guess, "marks": marks} for guess, marks in grid.rows],
        "keys": grid.keys(),
        "result": _guess_result(game) if game.finished else None,
    }


def _guess_result(game: Game) -> dict[str, Any]:
    record = guesses.record_of(club(), game.player_id)
    return {
        "won": game.grid.won,
        "answer": "".join(game.grid.answer),
        "definition": guesses.definition(club(), game),
        "share": guesses.share_text(game),
        "record": record.summary if record.played else "",
        "distribution": list(record.distribution.items()),
    }


def guess_analysis(game: Game) -> dict[str, Any]:
    return {"head": guess_review.HEADINGS, "rows": guess_review.table(guesses.review(club(), game))}
