import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta

import pytest

from indexer.api import Database, UserError, index_file, open_lexicon
from tests.support.scripted import enter, play_best
from trainer.records import accounts, challenges, daily, guesses, history, players, removal
from trainer.records.club import Club
from trainer.records.finishing import finish
from trainer.records.games import Viewer
from trainer.records.leaderboards import HIDDEN, settings_with_scores
from trainer.records.results import result_of


def three_racks(club, player, day=None):
    return [enter(club, daily.start_rack(club, player, day), []) for _ in range(3)]


def test_everyone_gets_the_same_three_racks_once(club, ann, bob, clock):
    mine, theirs = three_racks(club, ann), three_racks(club, bob)
    assert [game.rack_id for game in mine] == [game.rack_id for game in theirs]
    assert len({game.rack_id for game in mine}) == 3
    removal.delete_score(club, mine[0].id)
    with pytest.raises(UserError, match="have played"):
        daily.start_rack(club, ann)
    clock.advance(days=1)
    assert daily.start_rack(club, ann).rack_id not in [game.rack_id for game in mine]
    assert daily.progress(club, ann.id).streak == 2


def test_the_default_lexicon_serves_dailies_commands_and_boards_until_it_is_removed(
    club, ann, cli, clock, word_file
):
    three_racks(club, ann)
    index_file(club.db, word_file("té\nété\nnet\ntaie\nreins\nsole\nle\nla\nes"), "fr", "french")
    cli.run("lexicons", "--default", "FR")
    assert [each["name"] for each in cli.json("lexicons") if each["default"]] == ["fr"]
    assert cli.json("judge", "taie") == [{"valid": True}]
    clock.advance(days=1)
    games = three_racks(club, ann)
    assert {game.puzzle.tile_set.name for game in games} == {"french"}
    front, _ = settings_with_scores(club, "daily")
    assert daily.format_ids(club, club.today()) == {front.id}
    assert "no lexicon called" in cli.refusal("lexicons", "--default", "nowhere")
    cli.run("lexicons", "--remove", "fr")
    assert open_lexicon(club.db).name == "english"


def test_two_tabs_at_once_get_one_attempt(club, ann, where, clock):
    def start(begin):
        with Database(where) as db:
            return begin(Club(db, clock), ann).id

    with ThreadPoolExecutor(4) as pool:
        for begin in (daily.start_rack, daily.start_guess):
            assert len(set(pool.map(start, [begin] * 4))) == 1


def test_the_date_does_not_give_the_puzzle_away(sqlite_template, tmp_path, clock):
    puzzles = set()
    for name in "ab":
        with Database(shutil.copy(sqlite_template, tmp_path / name)) as db:
            club = Club(db, clock)
            puzzles.add(
                tuple(g.puzzle.rack for g in three_racks(club, players.named_or_new(club, "x")))
            )
    assert len(puzzles) == 2


def test_days_follow_the_clubs_zone_through_clock_changes(club, clock):
    for zone, start in (("America/Santiago", (2027, 4, 2)), ("Europe/London", (2027, 3, 26))):
        club.set_time_zone(zone)
        clock.now = datetime(*start, 12, tzinfo=UTC).timestamp()
        days = []
        for _ in range(4 * 48):
            days.append(club.today())
            clock.advance(1800)
        assert days == sorted(days)
        assert sorted(set(days)) == [date(*start) + timedelta(days=n) for n in range(5)]


def test_a_game_belongs_to_the_day_it_began(club, ann, clock):
    club.set_time_zone("Asia/Tokyo")
    clock.now = datetime(2027, 3, 10, 14, 59, 55, tzinfo=UTC).timestamp()
    game = daily.start_guess(club, ann)
    clock.advance(60)
    game = guesses.submit(club, game.id, ann.id, "".join(game.grid.answer))
    assert (game.day, game.score, club.today()) == (date(2027, 3, 10), 6, date(2027, 3, 11))


def test_todays_puzzles_are_hidden_until_finished_or_past(club, ann, bob, clock):
    enter(club, daily.start_rack(club, ann), [])
    finish(club, daily.start_guess(club, ann).id, ann.id)

    def hidden(viewer):
        return [game.rack == HIDDEN for game in history.list_games(club, ann.id, viewer)]

    running = daily.start_guess(club, bob)
    assert hidden(Viewer()) == hidden(Viewer(bob.id)) == [True, True]
    finish(club, running.id, bob.id)
    assert hidden(Viewer(bob.id)) == [False, True]
    with pytest.raises(UserError, match="Sign in"):
        daily.start_rack(club, accounts.admit_guest(club)[0])
    clock.advance(days=1)
    assert hidden(Viewer()) == [False, False]


def test_a_past_day_is_unranked_and_a_future_one_is_refused(club, ann, bob, clock):
    day, first = club.today(), three_racks(club, ann)
    clock.advance(days=2)
    again = three_racks(club, bob, day)
    assert [(g.rack_id, g.ranked) for g in again] == [(g.rack_id, False) for g in first]
    with pytest.raises(UserError, match="Choose today"):
        daily.start_guess(club, bob, day=club.today() + timedelta(days=1))


def test_a_challenge_is_the_same_rack_unranked_and_side_by_side(club, lexicon, ann, bob):
    sent = play_best(club, ann, lexicon, 3)
    code = challenges.code_for(club, sent.id, ann.id)
    with pytest.raises(UserError, match="Sign in"):
        challenges.accept(club, accounts.admit_guest(club)[0], code)
    reply = enter(
        club, challenges.accept(club, bob, f"http://club/?challenge={code.lower()}"), sent.found[:1]
    )
    assert (reply.rack_id, reply.ranked) == (sent.rack_id, False)
    for game in (sent, reply):
        assert [(r.name, len(r.found)) for r in result_of(club, game).rivals] == [
            ("ann", 3),
            ("bob", 1),
        ]
    assert challenges.accept(club, bob, code).id == reply.id
    assert play_best(club, bob, lexicon, 1).rack_id != sent.rack_id


def test_a_daily_can_be_sent_from_the_next_day(club, ann, clock):
    game = enter(club, daily.start_rack(club, ann), [])
    with pytest.raises(UserError, match="next day"):
        challenges.code_for(club, game.id, ann.id)
    clock.advance(days=1)
    code = challenges.code_for(club, game.id, ann.id)
    assert challenges.accept(club, accounts.admit_guest(club)[0], code).rack_id == game.rack_id


def test_the_terminal_deals_the_next_daily(cli):
    racks = [
        [cli.json("play", "--daily", "--player", who)[0]["rack"] for who in "ab"] for _ in range(3)
    ]
    assert [len(set(pair)) for pair in racks] == [1, 1, 1]
    assert "have played" in cli.refusal("play", "--daily", "--player", "a")
    assert [line["games"] for line in cli.json("leaderboard", "--board", "daily")] == [3, 3]
