"""What the coach's cards are worth, and how fast studying is with a large deck."""

import sqlite3
import time
from collections import Counter
from contextlib import closing
from random import Random
from statistics import mean

from benchmarks.measuring import ms, new_club, new_path, primerack, report, seconds
from indexer.api import Database, Query, Span, open_lexicon, search
from tests.support.scripted import play_with_skill
from trainer.records import cardbox, cards, coaching, guesses, players, quiz
from trainer.records.cards import Deck, Kind
from trainer.records.club import Club
from trainer.rules.dealing import Deal, deal


def main():
    with Database(new_club()) as db:
        club, lexicon = Club(db, rng=Random(1)), open_lexicon(db)
        worth(club, lexicon)
        large_decks(club, lexicon)
        player = players.named_or_new(club, "guesser")
        for length, tries in ((5, ["crane", "moist"]), (8, ["zyzzyvas", "retained"])):
            game = guesses.start(club, player, lexicon, length)
            for word in tries:
                game = guesses.submit(club, game.id, player.id, word)
            taken = seconds(lambda g=game: guesses.review(club, g), 1)
            report(f"reviewing a Guess of {length} letters", ms(taken), "< 1 s", taken < 1)


def worth(club, lexicon):
    """A card is credited only with those of its words that the player has missed."""
    rng, player = Random(1), players.named_or_new(club, "scripted")
    games = [play_with_skill(club, player, lexicon, 0, rng) for _ in range(20)]
    missed = sorted({word for game in games for word in game.puzzle.missed(game.found)})
    points = Counter()
    for _ in range(10_000):
        points.update(deal(lexicon, Deal(), rng).answers)
    chosen = set(coaching.worth_learning(club, player, lexicon)[:50])
    taught = [word for word in missed if lexicon.tile_set.alphagram(word) in chosen]
    at_random = mean(sum(points[word] for word in rng.sample(missed, 50)) for _ in range(200))
    one_each = {lexicon.tile_set.alphagram(word): word for word in taught}.values()
    named = len(coaching.diagnosis(club, player, lexicon).learn)
    report("words the coach names after 20 rounds", str(named), "10", named == 10)
    for what, words in (
        (f"its 50 cards ({len(taught)} missed words)", taught),
        ("one word from each card", one_each),
    ):
        ratio = sum(points[word] for word in words) / at_random
        goal = ("≥ 3×", ratio >= 3) if words is taught else ()
        report(f"{what}, on 10,000 racks", f"{ratio:.1f}× 50 random misses", *goal)


def large_decks(club, lexicon):
    words = (match.word for match in search(lexicon, Query(length=Span(7, 8))))
    alphagrams = coaching.questions_for(lexicon, words, Kind.ANAGRAM)
    rng, waits = Random(1), {}
    for size in (500, 50_000):
        file = new_path()
        rows = [
            (q, rng.randrange(11), time.time() + rng.uniform(-30, 300) * 86_400)
            for q in alphagrams[:size]
        ]
        with closing(sqlite3.connect(file)) as box, box:
            box.executescript(cardbox.SCHEMA)
            box.executemany(
                "INSERT INTO questions (question, cardbox, next_scheduled) VALUES (?, ?, ?)", rows
            )
        taken = seconds(
            lambda f=file, n=size: primerack(club.db.path, "study", "import", f, "--player", n), 1
        )
        deck = Deck(players.named(club, str(size)).id, lexicon.name)
        assert cards.outlook(club, deck).total == size
        waits[size] = seconds(lambda d=deck: quiz.next_question(club, d.player_id, lexicon), 200)
    report("importing 50,000 cards, whole process", f"{taken:.1f} s", "< 5 s", taken < 5)
    ratio = waits[50_000] / waits[500]
    report(
        "the next card of 50,000",
        f"{ms(waits[50_000])}, {ratio:.1f}× that of 500",
        "≤ 1.2×",
        ratio <= 1.2,
    )
