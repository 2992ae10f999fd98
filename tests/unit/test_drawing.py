from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.errors import UserError
from indexer.tile_files import load_tile_set, tile_set_names
from indexer.tiles import TileSet
from trainer.rules.bag import Requirement, draw
from trainer.rules.duplicate import Duplicate, Table, narrow_points, parse_duration, take

ENGLISH, FRENCH = load_tile_set("english"), load_tile_set("french")


def with_only(tile_set, left, **table):
    """A table on which every tile but these has been played."""
    return Table(played=tuple((Counter(tile_set.bag()) - Counter(left)).elements()), **table)


@pytest.mark.parametrize("name", tile_set_names())
@settings(max_examples=6)
@given(
    st.integers(),
    st.integers(4, 15),
    st.integers(0, 4),
    st.sampled_from([None, 1, 2]),
    st.booleans(),
)
def test_no_tile_is_lost_or_doubled_and_every_game_ends(name, seed, size, vowels, cap, official):
    tile_set, rng = load_tile_set(name), Random(seed)
    minimums = (0, 0) if official else (vowels, rng.randint(0, size - vowels))
    game = Duplicate(tile_set, str(seed), size, Requirement(*minimums, cap), official)
    table, on_board = game.start(), Counter()
    while table.phase != "over":
        assert on_board + Counter(table.rack) + Counter(game.bag(table)) == Counter(tile_set.bag())
        assert len(table.rack) == min(size, tile_set.total - on_board.total())
        step = rng.random()
        if step < 0.1:
            table = game.refuse(table)
        elif step < 0.15:
            table = game.reset(table)
        else:
            played = tuple(rng.sample(table.rack, rng.randint(1, len(table.rack))))
            on_board.update(played)
            table = game.play(game.accept(table, 0), played)
    assert official or on_board == Counter(tile_set.bag())


@pytest.mark.parametrize(
    "requirement", [Requirement(2, 1), Requirement(2, 0, 1), Requirement(2, 2, wild=True)]
)
def test_draws_are_as_likely_as_from_a_bag_redrawn_until_it_complies(requirement):
    tiles = [["A", 3, 1], ["E", 1, 1], ["B", 4, 1], ["Y", 1, 1]]
    small = TileSet("small", {"tiles": tiles, "vowels": ["A", "E"], "blanks": 1})

    def complies(rack):
        vowels, wild = sum(t in "AE" for t in rack), sum(t in "Y?" for t in rack)
        if requirement.wild:
            return max(0, 2 - vowels) + max(0, 2 - rack.count("B")) <= wild
        consonants = sum(t in "BY" for t in rack)
        capped = requirement.dup_vowels is None or rack.count("A") <= 1
        return vowels >= 2 and consonants >= requirement.consonants and capped

    exact = Counter(tuple(sorted(r)) for r in combinations(small.bag(), 4) if complies(r))
    rng, count = Random(1), 6000
    drawn = Counter(
        tuple(sorted(draw(small, small.bag(), (), 4, requirement, rng))) for _ in range(count)
    )
    assert drawn.keys() == exact.keys()
    for rack, ways in exact.items():
        assert drawn[rack] / count == pytest.approx(ways / exact.total(), abs=0.02)


def test_a_rare_requirement_is_met_at_once_in_any_alphabet():
    greek = load_tile_set("greek")
    assert set(draw(greek, greek.bag(), (), 15, Requirement(15), Random(1))) <= greek.vowels


def test_leftovers_stay_on_a_refusal_and_count_towards_the_minimums():
    game = Duplicate(ENGLISH, "s", 7, Requirement(3, 4))
    table = game.refuse(Table(kept=tuple("AEI"), new=tuple("BCDF")))
    assert table.kept == tuple("AEI")
    assert not set(table.new) & {*ENGLISH.vowels, "?"}
    assert game.reset(table).kept == ()


def test_an_impossible_cap_is_given_up_and_says_so():
    table = Duplicate(ENGLISH, "s", 7, Requirement(7, 0, 1)).start()
    assert len(table.rack) == 7
    assert "given up" in table.note


def test_a_failed_official_draw_sends_back_the_leftovers_too():
    table = Duplicate(FRENCH, "s", official=True).refuse(Table(kept=tuple("BCDFGH")))
    assert table.kept == ()
    assert Requirement(2, 2, wild=True).minimums_met(FRENCH, table.rack)


def test_one_of_each_is_enough_from_move_16_or_when_the_bag_has_no_more():
    game = Duplicate(FRENCH, "s", official=True)
    assert game.refuse(Table(move=16, kept=tuple("ABCDFGH"))).kept == tuple("ABCDFGH")
    assert game.refuse(Table(move=15, kept=tuple("ABCDFGH"))).kept == ()
    assert "A" in game.refuse(with_only(FRENCH, "ABCDFGHLMN", move=3)).rack


@pytest.mark.parametrize(
    ("left", "over"),
    [
        ("E", True),
        ("?", True),
        ("AEI", True),
        ("BCD", True),
        ("BC?", False),
        ("AEY", False),
        ("AB", False),
    ],
)
def test_the_official_end_of_the_game(left, over):
    table = Duplicate(FRENCH, "s", official=True).refuse(with_only(FRENCH, left))
    assert (table.phase == "over") == over


def test_a_seed_replays_a_game():
    first, again, other = (Duplicate(ENGLISH, seed).start() for seed in "aab")
    assert first == again != other


def test_played_tiles_are_read_against_the_rack():
    spanish, catalan = load_tile_set("spanish"), load_tile_set("catalan")
    assert take(spanish, ("H", "C", "A"), "cha") == ("C", "H", "A")
    assert take(spanish, ("H", "C", "CH"), "ch") == ("CH",)
    assert take(spanish, ("H", "C", "CH"), "c,h") == ("C", "H")
    assert take(spanish, ("A", "?"), "aa") is None
    assert take(catalan, ("L·L", "A"), "l.", unfinished=True) == ()
    assert take(catalan, ("L·L", "A"), "l.la") == ("L·L", "A")


def test_durations_and_points():
    assert [parse_duration(text) for text in ("20s", "1m", "3m20s", "1.5h")] == [20, 60, 200, 5400]
    assert [narrow_points(points) for points in (0, 8, 10)] == ["₀", "₈", "ₓ"]
    for wrong in ("", "20", "0s", "-1m", "1m 2x"):
        with pytest.raises(UserError):
            parse_duration(wrong)
