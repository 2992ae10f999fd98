import pytest

from indexer.api import UserError
from trainer.records import history, removal, rooms, rounds
from trainer.records.finishing import finish
from trainer.records.games import ORGANISER


@pytest.fixture
def code(club, lexicon, ann, bob):
    code = rooms.create(club, ann, lexicon, 7, 20, 2)
    for player in (ann, bob):
        rooms.join(club, player, code.lower())
    return code


def find(club, player, code, count):
    game = rooms.take_rack(club, player, code)
    return rounds.receive(club, game.id, player.id, list(enumerate(game.puzzle.answers))[:count])[0]


def test_a_match_runs_to_its_end_and_goes_into_histories(club, clock, code, ann, bob):
    totals = {"ann": 0, "bob": 0}
    for number in (1, 2):
        rooms.start_round(club, ann, code, number)
        rooms.start_round(club, ann, code, number)  # a second click
        with pytest.raises(UserError, match="No round is running"):
            rooms.take_rack(club, bob, code)
        clock.advance(rooms.COUNTDOWN)
        games = {"ann": find(club, ann, code, 1), "bob": find(club, bob, code, 3)}
        totals = {name: totals[name] + game.score for name, game in games.items()}
        with pytest.raises(UserError, match="together"):
            finish(club, games["ann"].id, ann.id)
        room = rooms.look(club, code)
        assert (room.phase(), room.number) == ("playing", number)
        assert [(s.name, s.total) for s in room.seats] == [
            ("bob", totals["bob"]),
            ("ann", totals["ann"]),
        ]
        clock.advance(23)
    room = rooms.look(club, code)
    assert (room.phase(), sorted(room.finders().values())) == ("over", [1, 1, 2])
    listed = history.list_games(club, bob.id, ORGANISER)
    assert [(game.origin, game.matchpoints) for game in listed] == [("room", 1.0)] * 2


def test_a_latecomer_plays_what_is_left_unranked(club, clock, code, ann, cat):
    rooms.start_round(club, ann, code, 1)
    clock.advance(rooms.COUNTDOWN + 12)
    with pytest.raises(UserError, match="Join"):
        rooms.take_rack(club, cat, code)
    rooms.join(club, cat, code)
    game = find(club, cat, code, 2)
    assert (game.ranked, game.deadline - clock()) == (False, 8)
    assert rooms.look(club, code).seats[0].name == "cat"


def test_when_the_host_has_gone_any_member_can_go_on(club, clock, code, ann, bob, cat):
    with pytest.raises(UserError, match="host starts"):
        rooms.start_round(club, bob, code, 1)
    removal.delete_player(club, ann.id)
    clock.advance(rooms.HOST_AWAY + 1)
    with pytest.raises(UserError, match="host starts"):
        rooms.start_round(club, cat, code, 1)
    rooms.start_round(club, bob, code, 1)
    assert rooms.look(club, code).phase() == "countdown"
