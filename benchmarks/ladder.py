"""How well each board orders 30 players of known skill after five rounds each."""

from random import Random
from statistics import correlation, mean

from benchmarks.measuring import new_club, report
from indexer.api import Database, open_lexicon
from tests.support.scripted import Clock, play_with_skill, words_found
from trainer.records import players
from trainer.records.club import Club
from trainer.records.games import ORGANISER
from trainer.records.leaderboards import leaderboard
from trainer.records.rounds import rack_format
from trainer.rules.dealing import Deal, deal

PLAYERS, ROUNDS, SEEDS = 30, 5, range(20)
# At this spread of skill, total points on separate racks correlate with skill as they did in the
# study that set the goal: about 0.87. A closer field is harder for every board.
SPREAD, CLOSER = 1.4, 1.0


def rank_correlation(one, other):
    def places(values):
        return [sum((x < v) + (x == v) / 2 for x in values) for v in values]

    return correlation(places(one), places(other))


def simulate(db, seed, spread=SPREAD):
    """Players arrive over ten days, and play their rounds within three days of arriving."""
    rng, clock, lexicon = Random(seed), Clock(), open_lexicon(db)
    club, began = Club(db, clock, rng), clock()
    skills = {
        players.named_or_new(club, f"p{n}").name: rng.gauss(0, spread) for n in range(PLAYERS)
    }
    arrivals = {name: rng.uniform(0, 10) for name in skills}
    for day, name in sorted(
        (at + rng.uniform(0, 3), n) for n, at in arrivals.items() for _ in range(ROUNDS)
    ):
        clock.now = began + day * 86_400
        play_with_skill(club, players.named(club, name), lexicon, skills[name], rng)
    board = leaderboard(club, "rating", rack_format(lexicon, 7, 20), "all", ORGANISER)
    rating = {line.player: line.score for line in board}

    def alone(skill):
        answers = deal(lexicon, Deal(), rng).answers
        return sum(answers[word] for word in words_found(answers, skill, rng))

    separate = [[alone(skill) for _ in range(ROUNDS)] for skill in skills.values()]
    measures = [rating.get(name, 50) for name in skills], map(sum, separate), map(max, separate)
    return [rank_correlation(list(skills.values()), list(measure)) for measure in measures]


def main():
    for field, spread in (("", SPREAD), (", in a closer field", CLOSER)):
        runs = []
        for seed in SEEDS:
            with Database(new_club()) as db:
                runs.append(simulate(db, seed, spread))
        ratings, totals, bests = zip(*runs, strict=True)
        rating, total, best = mean(ratings), mean(totals), mean(bests)
        measured = (
            f"rating {rating:.3f} ({min(ratings):.2f} to {max(ratings):.2f}); on separate racks, "
            f"total {total:.2f} and best {best:.2f}"
        )
        met = rating >= 0.9 and rating > max(total, best)
        report(f"rank correlation with skill{field}", measured, "≥ 0.90, and the highest", met)
