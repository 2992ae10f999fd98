import sqlite3
from contextlib import closing
from random import Random

import pytest

from indexer.api import Query, Span, UserError, index_file, open_lexicon, search
from tests.support.scripted import enter, play_with_skill
from trainer.records import cardbox, cards, coaching, quiz, rounds
from trainer.records.cards import Deck, Focus, Kind
from trainer.records.results import result_of
from trainer.rules.dealing import Deal
from trainer.rules.scheduling import Grade


def add(club, player, lexicon, *words, kind=Kind.ANAGRAM):
    coaching.add_words(club, player, lexicon, search(lexicon, Query(among=frozenset(words))), kind)


def test_with_too_little_play_the_coach_does_not_guess(club, ann, lexicon):
    play_with_skill(club, ann, lexicon, 0, Random(1))
    found = coaching.diagnosis(club, ann, lexicon)
    assert (found.learn, found.charts()) == ((), {})
    assert "too little" in found.sentences()[0]


def test_the_coach_finds_a_planted_weakness(club, ann, lexicon):
    for _ in range(20):
        game = rounds.start(club, ann, lexicon, Deal(rack=f"{club.rng.choice('BCDFGH')}AEYRST"))
        enter(club, game, [*(word for word in game.puzzle.answers if word[-1] != "Y"), "tey"])
    found = coaching.diagnosis(club, ann, lexicon)
    assert (found.by_letter[0].label, found.by_ending[0].label[-1]) == ("Y", "Y")
    assert found.non_words == [("TEY", 20)]
    assert [word[-1] for word in found.learn] == ["Y"] * 10


def test_misses_become_cards_up_to_a_daily_limit(club, ann, lexicon, clock):
    for _ in range(3):
        play_with_skill(club, ann, lexicon, 0, Random(1))
    assert [coaching.add_misses(club, ann, lexicon) for _ in range(2)] == [10, 0]
    clock.advance(days=1)
    assert coaching.add_misses(club, ann, lexicon) == 10


def test_a_card_is_graded_rescheduled_and_can_be_regraded(club, ann, bob, lexicon, clock):
    add(club, ann, lexicon, "CAT", "ACT")
    question = quiz.next_question(club, ann.id, lexicon)
    assert (question.tiles, question.answers) == (tuple("ACT"), ["ACT", "CAT"])
    grade, soon = quiz.answer(club, ann.id, question, ["cat"], 3)
    assert (grade, soon - clock()) == (Grade.AGAIN, 60)
    assert quiz.next_question(club, ann.id, lexicon) is None
    later = quiz.regrade(club, ann.id, question.card_id, Grade.EASY)
    assert later > clock() + 86_400
    assert sum(cards.outlook(club, Deck(ann.id, "english")).forecast.values()) == 1
    assert quiz.regrade(club, ann.id, question.card_id, Grade.AGAIN) == soon
    with pytest.raises(UserError, match="no such card"):
        quiz.regrade(club, bob.id, question.card_id, Grade.EASY)


def test_a_hook_card_asks_for_the_hooked_words(club, ann, lexicon):
    add(club, ann, lexicon, "OX", "JUKEBOX", kind=Kind.HOOKS)
    question = quiz.next_question(club, ann.id, lexicon)
    assert question.answers == ["BOX", "FOX"]
    assert question.sort(["b", "fox", "z", "box"]) == (["BOX", "FOX"], ["Z"])
    assert cards.outlook(club, Deck(ann.id, "english")).total == 1


def test_a_card_that_a_new_list_lacks_is_set_aside_not_lost(club, ann, lexicon, word_file, cli):
    add(club, ann, lexicon, "OX", "YAK")
    index_file(club.db, word_file("yak\n"), "english", replace=True)
    assert quiz.next_question(club, ann.id, open_lexicon(club.db)).answers == ["YAK"]
    outlook = cards.outlook(club, Deck(ann.id, "english"))
    assert (outlook.total, outlook.new) == (2, 1)
    assert cli.json("study", "--player", "ann", "remove", word_file("ox\n")) == [{"removed": 1}]


def test_the_quiz_can_keep_to_a_kind_a_length_in_tiles_or_new_cards(club, ann, word_file, clock):
    index_file(club.db, word_file("ocho\nchocho\nola\ncola\nrara\n"), "es", "spanish")
    spanish = open_lexicon(club.db, "es")
    add(club, ann, spanish, "RARA")
    add(club, ann, spanish, "OCHO")
    add(club, ann, spanish, "OLA", kind=Kind.HOOKS)

    def asked(**focus):
        question = quiz.next_question(club, ann.id, spanish, Focus(**focus))
        return question and question.answers

    assert [asked(), asked(length=Span(3, 3)), asked(kind=Kind.HOOKS)] == [
        ["RARA"],
        ["OCHO"],
        ["COLA"],
    ]
    assert asked(length=Span(5, 9)) is None
    quiz.answer(club, ann.id, quiz.next_question(club, ann.id, spanish), [], 1)
    clock.advance(days=1)
    assert [asked(), asked(new_only=True)] == [["RARA"], ["OCHO"]]
    assert "under es" in cards.outlook(club, Deck(ann.id, "english")).summary


def test_finding_a_due_word_in_a_coached_round_is_a_review(club, ann, lexicon):
    with pytest.raises(UserError, match="are due"):
        coaching.start_coached(club, ann, lexicon, 7, 20)
    add(club, ann, lexicon, "OX", "YAK")
    game = coaching.start_coached(club, ann, lexicon, 7, 20)
    assert {"OX", "YAK"} <= game.puzzle.answers.keys()
    assert (len(game.puzzle.rack), game.ranked) == (7, False)
    assert result_of(club, enter(club, game, ["ox"])).coaching == "Reviewed: OX. Still due: YAK."
    assert quiz.next_question(club, ann.id, lexicon).answers == ["YAK"]


def test_a_cardbox_keeps_its_dates_through_import_and_export(club, ann, lexicon, clock, tmp_path):
    now = int(clock())
    rows = [
        ("ACT", 4, 1, 2, now - 99, 0, 3, now + 5000),
        ("aeinrst", None, None, None, None, None, "2", f"{now - 10}.5"),
        ("OX", 1, 0, 1, 0, 0, 14.0, "2027-06-01 00:00:00"),
        ("AKY", 0, 0, 0, 0, 0, 0, None),
        ("DGO", 1, 0, 0, 0, 0, None, None),
        ("QQQ", 1, 0, 0, 0, 0, 1, now),
        ("A1", 1, 0, 0, 0, 0, 1, now),
        ("GIP", 1, 0, 0, 0, 0, 1, "soon"),
    ]
    with closing(sqlite3.connect(tmp_path / "Anagrams.db")) as file, file:
        file.executescript(f"{cardbox.SCHEMA}; CREATE TABLE next_added (x)")
        file.executemany("INSERT INTO questions VALUES (?,?,?,?,?,?,?,?)", rows)
    first, again = (
        cardbox.import_cardbox(club, ann.id, lexicon, tmp_path / "Anagrams.db") for _ in "ab"
    )
    assert (first.added, again.added, again.already_there) == (4, 0, 4)
    assert sorted(first.skipped.values()) == [["A1"], ["DGO"], ["GIP"], ["QQQ"]]
    cardbox.export_cardbox(club, Deck(ann.id, "english"), tmp_path / "out.db")
    with closing(sqlite3.connect(tmp_path / "out.db")) as file:
        out = {row[0]: row for row in file.execute("SELECT * FROM questions")}
    assert out["ACT"] == rows[0]
    assert [out[q][6:] for q in ("AEINRST", "OX", "AKY")] == [
        (2, now - 10),
        (14, 1811808000),
        (0, now),
    ]
    question = quiz.next_question(club, ann.id, lexicon)
    assert quiz.answer(club, ann.id, question, question.answers, 20)[1] > now + 7 * 86_400
    with pytest.raises(UserError, match="already exists"):
        cardbox.export_cardbox(club, Deck(ann.id, "english"), tmp_path / "Anagrams.db")


def test_a_cardbox_used_in_both_programs_keeps_the_newer_reviews(
    club, ann, lexicon, clock, tmp_path
):
    def bring_in(rows):
        with closing(sqlite3.connect(tmp_path / "in.db")) as file, file:
            file.executescript(f"DROP TABLE IF EXISTS questions; {cardbox.SCHEMA}")
            file.executemany("INSERT INTO questions VALUES (?,?,?,?,?,?,?,?)", rows)
        return cardbox.import_cardbox(club, ann.id, lexicon, tmp_path / "in.db").updated

    now = int(clock())
    missed, known, ox = (
        (q, 9, 0, 9, now - 99, 0, 13, now - late) for q, late in (("ACT", 3), ("AKY", 2), ("OX", 1))
    )
    bring_in([missed, known, ox])
    for typed in ([], ["yak"]):
        quiz.answer(club, ann.id, quiz.next_question(club, ann.id, lexicon), typed, 1)
    newer = ("OX", 10, 0, 10, now, 0, 14, now + 9999)
    assert [bring_in([missed, known, newer]) for _ in "ab"] == [1, 0]
    cardbox.export_cardbox(club, Deck(ann.id, "english"), tmp_path / "out.db")
    with closing(sqlite3.connect(tmp_path / "out.db")) as file:
        missed, known, ox = file.execute("SELECT * FROM questions ORDER BY question")
    assert (missed[6], known[6:], ox) == (0, (13, now + 480 * 86_400), newer)


def test_the_commands_fill_and_quiz_a_deck(cli, word_file):
    who = ("study", "--player", "ann")
    assert cli.json(*who, "add", word_file("cat\nAKY\nzzq\n")) == [{"added": 2, "already_there": 0}]
    assert (
        cli.json("study", "add", "--player", "ann", "--length", 7, "--most-probable", 20)[0][
            "added"
        ]
        <= 20
    )
    assert cli.json(*who, "remove", "--length", 7)[0]["removed"] > 5
    asked, graded, _ = cli.json(*who, stdin="cat act\n")
    assert (asked["question"], graded["grade"]) == ("ACT", "easy")
    assert cli.json(*who, "due")[0]["new"] == 1
    assert "not a Zyzzyva cardbox" in cli.refusal(*who, "import", word_file("hello, world" * 20))
    assert "Give a word file" in cli.refusal(*who, "add")
