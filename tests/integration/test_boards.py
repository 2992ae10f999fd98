import shutil
from collections import defaultdict
from random import Random
from statistics import mean

import pytest

from benchmarks.ladder import simulate
from data.database import Database
from data.errors import NotFound
from tests.support.scripted import enter, play_best
from trainer.records import comparing, guesses, history, ladder, players, removal, rounds
from trainer.records.games import ORGANISER, Format, Viewer
from trainer.records.leaderboards import HIDDEN, leaderboard
from trainer.records.results import result_of
from trainer.rules.days import PERIODS, period_start
from trainer.rules.dealing import Deal


@pytest.fixture
def board(club, lexicon):
    def read(name, period="all", viewer=ORGANISER, limit=50, seconds=20):
        form = Format("rack", lexicon.version_id, 7, seconds)
        return leaderboard(club, name, form, period, viewer, limit)

    return read


def scores(lines):
    return {line.player: line.score for line in lines}


def test_boards_agree_with_adding_up_every_round(club, lexicon, clock, board, ann, bob, cat):
    rng, kept = Random(3), []
    for _ in range(70):
        clock.advance(days=rng.choice([0, 0, 0, 1, 2]))
        player = rng.choice([ann, bob, cat])
        kept.append((player.name, play_best(club, player, lexicon, rng.randint(0, 6))))
        if rng.random() < 0.2:
            removal.delete_score(club, kept.pop(rng.randrange(len(kept)))[1].id)
        period = rng.choice(PERIODS)
        games = defaultdict(list)
        for name, game in kept:
            if game.day >= period_start(period, club.today()):
                games[name].append(game)
        assert scores(board("best", period)) == {
            n: max(g.score for g in gs) for n, gs in games.items()
        }
        assert scores(board("total", period)) == {
            n: sum(g.score for g in gs) for n, gs in games.items()
        }
        words = {n: max(g.best_points or 0 for g in gs) for n, gs in games.items()}
        assert scores(board("word", period)) == {n: best for n, best in words.items() if best}


def test_ties_share_a_rank_and_your_own_row_is_always_there(club, lexicon, board, ann, bob, cat):
    for player, count in ((ann, 3), (bob, 3), (cat, 1)):
        play_best(club, player, lexicon, count)
    assert [(x.rank, x.player) for x in board("best")] == [(1, "ann"), (1, "bob"), (3, "cat")]
    for name in ("best", "rating"):
        mine = board(name, viewer=Viewer(cat.id), limit=1)[-1]
        assert (mine.rank, mine.player, mine.is_viewer) == (3, "cat", True)
    assert board("best", seconds=30) == []


def test_players_share_racks_and_ratings_move_as_others_arrive(club, lexicon, board, ann, bob, cat):
    first = play_best(club, ann, lexicon, 2)
    assert board("rating") == []
    second = play_best(club, bob, lexicon, 1)
    assert second.rack_id == first.rack_id
    assert scores(board("rating")) == {"ann": 100, "bob": 0}
    result = result_of(club, play_best(club, cat, lexicon, 3))
    assert scores(board("rating")) == {"cat": 100, "ann": 50, "bob": 0}
    assert [(r.name, len(r.found)) for r in result.rivals] == [("cat", 3), ("ann", 2), ("bob", 1)]
    assert result.standing.startswith("Place 1 of 3")
    assert play_best(club, ann, lexicon, 1).rack_id != first.rack_id


def test_a_rating_is_provisional_below_five_racks(club, lexicon, board, ann, bob, cat):
    for _ in range(5):
        play_best(club, ann, lexicon, 2)
        play_best(club, bob, lexicon, 1)
    play_best(club, cat, lexicon, 5)
    lines = [(x.player, x.score, x.provisional) for x in board("rating")]
    assert lines == [("ann", 90, False), ("bob", 0, False), ("cat", 100, True)]


def test_a_rack_closes_after_20_plays_or_14_days(club, lexicon, clock, ann, bob):
    crowd = [players.named_or_new(club, f"p{n}") for n in range(ladder.SEATS + 1)]
    played = [play_best(club, player, lexicon, 1) for player in crowd]
    assert [game.rack_id == played[0].rack_id for game in played] == [True] * 20 + [False]
    clock.advance(23)
    assert history.open_game(club, played[0].id, Viewer()).id == played[0].id
    clock.advance(days=13)
    assert play_best(club, ann, lexicon, 1).rack_id == played[-1].rack_id
    clock.advance(days=1)
    assert play_best(club, bob, lexicon, 1).rack_id != played[-1].rack_id


def test_an_open_rack_is_hidden_from_those_who_have_not_finished_it(club, lexicon, board, ann, bob):
    game = play_best(club, ann, lexicon, 2)
    running = rounds.start(club, bob, lexicon, Deal())
    for viewer in (Viewer(), Viewer(bob.id)):
        (line,) = history.list_games(club, ann.id, viewer)
        assert (line.rack, line.words, line.possible) == (HIDDEN, [], None)
        assert (
            board("word", viewer=viewer)[0].detail
            == board("best", viewer=viewer)[0].detail
            == HIDDEN
        )
        with pytest.raises(NotFound, match="hidden"):
            history.open_game(club, game.id, viewer)
    enter(club, running, [])
    assert board("word", viewer=Viewer(bob.id))[0].detail == game.found[0]
    assert next(history.list_games(club, ann.id, Viewer(bob.id))).words == game.found
    assert comparing.compare(club, [ann, bob], Viewer()).edges[0].words == []
    assert set(comparing.compare(club, [ann, bob], Viewer(bob.id)).edges[0].words) == set(
        game.found
    )


def test_practising_an_open_rack_forfeits_it(club, lexicon, ann, bob):
    game = play_best(club, ann, lexicon, 1)
    rounds.start(club, bob, lexicon, Deal(rack="".join(reversed(game.puzzle.rack))))
    assert play_best(club, bob, lexicon, 1).rack_id != game.rack_id


def test_deleting_a_score_never_helps(club, lexicon, board, ann, bob):
    good = play_best(club, ann, lexicon, 5)
    play_best(club, bob, lexicon, 0)
    with pytest.raises(NotFound):
        removal.delete_score(club, good.id, bob.id)
    removal.delete_score(club, good.id, ann.id)
    assert scores(board("rating")) == {"bob": 100, "ann": 0}
    assert scores(board("best")) == {"bob": 0}
    assert list(history.list_games(club, ann.id, ORGANISER)) == []
    assert club.db.fetch("SELECT count(*) FROM entries", ()) == [(0,)]
    assert play_best(club, ann, lexicon, 1).rack_id != good.rack_id


def test_a_deleted_account_stays_on_shared_racks_without_a_name(
    club, lexicon, board, ann, bob, cat
):
    play_best(club, ann, lexicon, 5)
    play_best(club, ann, lexicon, 5)
    guesses.start(club, ann, lexicon)
    play_best(club, bob, lexicon, 1)
    removal.delete_player(club, ann.id)
    result = result_of(club, play_best(club, cat, lexicon, 2))
    assert [rival.name for rival in result.rivals] == ["(former player)", "cat", "bob"]
    assert scores(board("rating")) == {"cat": 50, "bob": 0}
    assert len(list(history.list_games(club, ann.id, ORGANISER))) == 1
    assert players.named_or_new(club, "ann").id != ann.id


def test_history_figures_and_comparison(club, lexicon, clock, ann, bob):
    mine = []
    for own, other in ((3, 1), (1, 1), (1, 2), (4, 0)):
        mine.append(play_best(club, ann, lexicon, own).score)
        play_best(club, bob, lexicon, other)
        clock.advance(days=1)
    trend = history.trend(club, ann.id)
    assert [point.score for point in trend.points] == mine
    assert trend.points[-1].average == pytest.approx(sum(mine) / 4, abs=0.06)
    assert history.activity(club, ann.id).streak == 4
    assert history.personal_bests(club, ann.id)[0][1:3] == (4, max(mine))
    assert comparing.compare(club, [ann, bob], ORGANISER).duels == [("ann", "bob", 2, 1, 1)]
    assert list(history.list_games(club, ann.id, ORGANISER, history.Filter(mode="guess"))) == []


def test_the_rating_orders_players_better_than_separate_racks(sqlite_template, tmp_path):
    runs = []
    for seed in range(4):
        with Database(shutil.copy(sqlite_template, tmp_path / f"{seed}.db")) as db:
            runs.append(simulate(db, seed))
    rating, total, best = map(mean, zip(*runs, strict=True))
    assert rating >= 0.9
    assert rating > max(total, best)
