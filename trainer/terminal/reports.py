"""Finished games as text, the same on a screen, after a piped game and in the history."""

from collections.abc import Mapping
from textwrap import fill, shorten

from click import style

from indexer.commands.output import in_columns, table_lines
from trainer.records import guesses
from trainer.records.club import Club
from trainer.records.games import Game
from trainer.records.results import Result
from trainer.rules.rack_round import WRONG

INVALID_SHOWN = 100


def heading(text: str) -> str:
    return "\n" + style(text, bold=True)


def bars(values: Mapping[str, int], room: int, unit: str = "") -> list[str]:
    label = max(map(len, values), default=0)
    scale = room / max(1, 100 if unit == "%" else max(values.values(), default=1))
    return [
        f"{name:>{label}} {style('█' * round(value * scale), fg='cyan')} {value}{unit}"
        for name, value in values.items()
    ]


def round_json(result: Result) -> dict[str, object]:
    game, puzzle = result.game, result.game.puzzle
    return {
        "id": game.id,
        "score": game.score,
        "possible": puzzle.possible,
        "valid": result.valid,
        "invalid": list(result.invalid),
        "missed": result.missed,
        "best": next(iter(puzzle.answers), None),
        "your_best": next(iter(result.valid), None),
        "ranked": game.ranked,
        "matchpoints": game.matchpoints,
    }


def round_report(result: Result, room: int) -> str:
    game, puzzle = result.game, result.game.puzzle
    score = f"Score {game.score} of {puzzle.possible} ({result.share}%)"
    rack = puzzle.tile_set.subscripted(puzzle.rack)
    lines = [f"{style(score, bold=True)}   {rack}   {'ranked' if game.ranked else 'unranked'}"]
    lines += [fill(said, room) for said in (result.standing, result.coaching) if said]
    if result.invalid:
        lines.append(heading(f"Invalid entries ({len(result.invalid)})"))
        wrong = sorted(result.invalid.items(), key=lambda pair: WRONG.index(pair[1]))
        lines.append(in_columns([f"{t[:24]}: {why}" for t, why in wrong[:INVALID_SHOWN]], room))
    if result.valid:
        best = puzzle.scored(result.valid[0])
        lines.append(heading(f"Your words ({len(result.valid)})") + f"   best: {best}")
        lines.append(in_columns([puzzle.scored(word) for word in result.valid], room))
    else:
        lines.append(heading("Your words") + "   none")
    if best_missed := result.best_missed:
        lines.append(heading("Best words missed"))
        for word in best_missed:
            meaning = result.definitions.get(word)
            text = f"{word} ({puzzle.answers[word]}){f': {meaning}' if meaning else ''}"
            lines.append(shorten(text, max(room, 40), placeholder="…"))
    if puzzle.answers:
        best = puzzle.scored(next(iter(puzzle.answers)))
        lines.append(heading(f"All words ({len(puzzle.answers)})") + f"   best: {best}")
        found = set(result.valid)
        cells = [("✓ " if word in found else "  ") + puzzle.scored(word) for word in puzzle.answers]
        lines.append(in_columns(cells, room))
    else:
        lines.append(heading("All words") + "   this rack spells none")
    if result.rivals:
        lines.append(heading("On this rack"))
        rows = ([r.rank, r.name, r.score, " ".join(r.found)] for r in result.rivals)
        lines += table_lines(["#", "Player", "Score", "Found"], rows, room)
    return "\n".join(lines)


def guess_report(club: Club, game: Game, room: int) -> str:
    from trainer.rules import guess_review

    grid = game.grid
    verdict = f"Solved in {len(grid.guesses)}:" if grid.won else "The word was"
    lines = [style(f"{verdict} {''.join(grid.answer)}", bold=True)]
    if definition := guesses.definition(club, game):
        lines.append(fill(definition, room, max_lines=2, placeholder="…"))
    if steps := guesses.review(club, game):
        lines += ["", *table_lines(guess_review.HEADINGS, guess_review.table(steps), room)]
    record = guesses.record_of(club, game.player_id)
    if record.played:
        lines += ["", record.summary, *bars(record.distribution, min(20, room - 8))]
    return "\n".join(lines)
