"""Turning what a player misses into what they practise."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from sqlalchemy import Connection, func, select

from data.errors import UserError
from data.schema import cards as card_rows
from data.schema import entries, formats, games, racks, versions
from indexer.lexicon import Lexicon
from indexer.search import Match, Span
from trainer.records import cards, rounds
from trainer.records.cards import Deck, Focus, Kind, NewCard
from trainer.records.club import Club
from trainer.records.finishing import settle_overdue
from trainer.records.games import JOINED, KEPT, Game, Origin
from trainer.records.players import Player
from trainer.rules.dealing import deal_around
from trainer.rules.diagnosis import Diagnosis, Played, Tally, diagnose, lessons
from trainer.rules.rack_round import Verdict

RECENT_ROUNDS = 200
RECENT_WORDS = 40_000  # so that racks of 15 tiles don't make the coach slow
DAILY_LIMIT = 10
MISSES = "misses"
TARGETS = 30


def diagnosis(club: Club, player: Player, lexicon: Lexicon) -> Diagnosis:
    settle_overdue(club)
    with club.db.read() as connection:
        played = _recent(connection, player, lexicon)
        tried = select(entries.c.text).where(
            entries.c.game_id.in_(list(played)), entries.c.verdict == Verdict.NOT_A_WORD
        )
        non_words = Counter(text for text in connection.scalars(tried) if len(text) > 1)
    return diagnose(lexicon.tile_set, Tally.of(played.values()), non_words)


def worth_learning(club: Club, player: Player, lexicon: Lexicon) -> list[str]:
    """The alphagrams of the player's missed words, best first."""
    settle_overdue(club)
    with club.db.read() as connection:
        tally = Tally.of(_recent(connection, player, lexicon).values())
    return [lexicon.tile_set.write(lesson.alphagram) for lesson in lessons(lexicon.tile_set, tally)]


def daily_limit(player: Player) -> int:
    return int(player.preferences.get("daily_cards", DAILY_LIMIT))


def add_misses(club: Club, player: Player, lexicon: Lexicon) -> int:
    """Make cards of the misses most worth learning, up to the player's daily limit."""
    deck = Deck(player.id, lexicon.name)
    added_today = select(func.count()).where(
        deck.rows, card_rows.c.source == MISSES, card_rows.c.added_on == club.today()
    )

    def room(connection: Connection) -> int:
        return max(0, daily_limit(player) - (connection.scalar(added_today) or 0))

    with club.db.read() as connection:
        if not room(connection):
            return 0
    best = worth_learning(club, player, lexicon)
    with club.db.write() as connection:
        held = cards.questions(connection, deck, Kind.ANAGRAM)
        new = islice((NewCard(each) for each in best if each not in held), room(connection))
        return cards.add_within(club, connection, deck, Kind.ANAGRAM, list(new), MISSES)


def words_meant(lexicon: Lexicon, listed: Iterable[str]) -> tuple[frozenset[str], list[str]]:
    """The words that a file's entries stand for, and the entries that stand for none.

    An entry that is no word may be an alphagram, which stands for all its words.
    """
    tile_set, listed = lexicon.tile_set, list(listed)
    words = lexicon.valid(listed)
    others = {entry: tile_set.split(entry) for entry in listed if entry not in words}
    groups = lexicon.anagrams(others.values())
    words.update(word for tiles in others.values() for word in groups.get(tiles, []))
    return frozenset(words), [entry for entry, tiles in others.items() if tiles not in groups]


def questions_for(lexicon: Lexicon, words: Iterable[str], kind: Kind) -> list[str]:
    """The cards that teach these words."""
    tile_set = lexicon.tile_set
    if kind == Kind.HOOKS:
        return list(words)
    return list(dict.fromkeys(tile_set.alphagram(tile_set.split(word)) for word in words))


def add_words(
    club: Club, player: Player, lexicon: Lexicon, matches: Iterable[Match], kind: Kind
) -> tuple[int, int]:
    """Returns the cards added, and those had already. A word without hooks makes no hook card."""
    words = (match.word for match in matches if kind != Kind.HOOKS or match.hooks != ":")
    wanted = questions_for(lexicon, words, kind)
    added = cards.add(club, Deck(player.id, lexicon.name), kind, map(NewCard, wanted), "chosen")
    return added, len(wanted) - added


def start_coached(club: Club, player: Player, lexicon: Lexicon, size: int, seconds: int) -> Game:
    """An unranked round on a rack that holds words now due."""
    rounds.rack_format(lexicon, size, seconds)
    add_misses(club, player, lexicon)
    tile_set = lexicon.tile_set
    fitting = Focus(Kind.ANAGRAM, Span(1, size)).conditions(tile_set)
    with club.db.read() as connection:
        deck = Deck(player.id, lexicon.name)
        due = cards.due_cards(connection, deck, club.now(), 10 * TARGETS, *fitting)
    spelt = [tile_set.read(card.question) for card in due]
    known = lexicon.anagrams(spelt)
    targets = [tiles for tiles in spelt if tiles in known][:TARGETS]
    if not targets:
        raise UserError(f"No words of up to {size} tiles are due. Play some rounds, or add cards.")
    club.rng.shuffle(targets)
    puzzle = deal_around(lexicon, targets, size, club.rng)
    return rounds.start_unranked(club, player, lexicon, puzzle, seconds, Origin.COACHED)


def _recent(connection: Connection, player: Player, lexicon: Lexicon) -> dict[int, Played]:
    """Rounds on this lexicon, or on one it replaced, in which the player typed something."""
    earlier = select(versions.c.id).where(versions.c.name == lexicon.name)
    query = (
        select(games.c.id, racks.c.answers, games.c.found, formats.c.version_id)
        .select_from(JOINED)
        .where(games.c.player_id == player.id, games.c.rack_id.is_not(None), KEPT)
        .where(games.c.entered > 0)
        .where((formats.c.version_id == lexicon.version_id) | formats.c.version_id.in_(earlier))
        .order_by(games.c.id.desc())
        .limit(RECENT_ROUNDS)
    )
    played, words = {}, 0
    with connection.execute(query) as rows:
        for game_id, answers, found, version_id in rows:
            if version_id != lexicon.version_id:
                answers = {word: answers[word] for word in lexicon.valid(answers)}
            played[game_id] = Played(answers, [word for word in found.split() if word in answers])
            words += len(answers)
            if words > RECENT_WORDS and len(played) >= 10:
                break
    return played
