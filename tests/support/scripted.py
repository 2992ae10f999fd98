"""A clock that tests move by hand, and players of known skill."""

import math
import zlib
from datetime import UTC, datetime
from random import Random

from data import bundled
from trainer.records import rounds
from trainer.records.finishing import finish
from trainer.rules.dealing import Deal


class Clock:
    def __init__(self, start=None):
        self.now = start or datetime(2027, 3, 10, 12, tzinfo=UTC).timestamp()

    def __call__(self):
        return self.now

    def advance(self, seconds=0, days=0):
        self.now += seconds + days * 86_400


def enter(club, game, words):
    """Type these words a second into the round, and finish it."""
    rounds.enter(club, game, [(word, 1) for word in words])
    return finish(club, game.id, game.player_id)


def play_best(club, player, lexicon, count, seconds=20):
    """A ranked round in which the player finds the `count` best words."""
    game = rounds.start(club, player, lexicon, Deal(), seconds)
    return enter(club, game, list(game.puzzle.answers)[:count])


def words_found(answers, skill, rng: Random):
    """Longer and rarer words are harder, and each has its own difficulty. Skill is about ±2."""
    common = bundled.common_words()
    form = rng.gauss(0, 0.25)  # how this round happens to go
    found = []
    for word in answers:
        own = zlib.crc32(word.encode()) % 1000 / 500 - 1
        difficulty = 0.45 * len(word) + own + (1.5 if word not in common else 0) - 0.8
        if rng.random() < 1 / (1 + math.exp(difficulty - 0.6 * skill - form)):
            found.append(word)
    return found


def play_with_skill(club, player, lexicon, skill, rng):
    game = rounds.start(club, player, lexicon, Deal())
    return enter(club, game, words_found(game.puzzle.answers, skill, rng))
