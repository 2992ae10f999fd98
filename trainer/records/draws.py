"""Keeping a duplicate game step by step, so that it can be undone and resumed."""

import logging
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import delete, insert, select, update

from data.errors import NotFound
from data.schema import draws
from indexer.tiles import TileSet
from trainer.records.club import Club
from trainer.rules.bag import Requirement
from trainer.rules.duplicate import Duplicate, Table

KEPT_GAMES = 20
KEPT_STEPS = 300

log = logging.getLogger("primerack.draw")


@dataclass
class SavedDraw:
    club: Club
    rules: Duplicate
    display: dict[str, Any]  # the screen's own options, kept for a resumed game
    steps: list[Table]
    id: int | None = None

    @property
    def table(self) -> Table:
        return self.steps[-1]

    def advance(self, table: Table) -> None:
        self._save([*self.steps, table][-KEPT_STEPS:])

    def undo(self) -> None:
        self._save(self.steps[:-1] or self.steps)

    def _save(self, steps: list[Table]) -> None:
        """A game is first stored at its first step, so a start by mistake hides no earlier one."""
        rules = vars(self.rules) | {
            "tile_set": self.rules.tile_set.spec,
            "requirement": asdict(self.rules.requirement),
        }
        values = {"steps": [vars(step) for step in steps], "touched_at": self.club.now()}
        values["settings"] = {"rules": rules, "display": self.display}
        with self.club.db.write() as connection:
            if not connection.execute(update(draws).where(draws.c.id == self.id), values).rowcount:
                self.id = connection.scalar(insert(draws).returning(draws.c.id), values)
                newest = select(draws.c.id).order_by(draws.c.touched_at.desc()).limit(KEPT_GAMES)
                connection.execute(delete(draws).where(draws.c.id.not_in(newest)))
        self.steps = steps
        log.debug("seed %s: %s", self.rules.seed, self.table)


def resume(club: Club) -> SavedDraw:
    """The game that was last played."""
    with club.db.read() as connection:
        row = connection.execute(select(draws).order_by(draws.c.touched_at.desc()).limit(1)).first()
    if row is None:
        raise NotFound("There is no game to resume; start one with `primerack draw`.")
    rules = row.settings["rules"]
    rules["tile_set"] = TileSet(rules["tile_set"]["name"], rules["tile_set"])
    rules["requirement"] = Requirement(**rules["requirement"])
    steps = [Table(**{name: _frozen(value) for name, value in step.items()}) for step in row.steps]
    return SavedDraw(club, Duplicate(**rules), row.settings["display"], steps, row.id)


def _frozen(value: Any) -> Any:
    """JSON gives tuples back as lists."""
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
