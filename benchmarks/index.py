"""Building and asking the index, against the yardsticks."""

import gc
import sys
from random import Random
from statistics import median

from benchmarks import yardsticks
from benchmarks.measuring import (
    against_bare_import,
    debian_list,
    ms,
    new_path,
    primerack,
    report,
    run,
    seconds,
    twl06,
)
from indexer.api import Database, open_lexicon


def main():
    path = building()
    lookups(path)
    taken, ratio = against_bare_import(
        lambda: primerack(path, "words", "AEINRST", "--lexicon", "twl")
    )
    report(
        "`words AEINRST`, whole process",
        f"{ms(taken)}, {ratio:.2f}× the import",
        "≤ 1.6×",
        ratio <= 1.6,
    )
    polish()


def building():
    words, paths = twl06(), [new_path() for _ in range(5)]
    plain = seconds(lambda: run(sys.executable, yardsticks.__file__, words))
    built = median(seconds(lambda p=path: primerack(p, "index", words), 1) for path in paths)
    first = seconds(lambda: primerack(new_path(), "words", "AEINRST"))
    size = paths[0].stat().st_size / 1e6
    report(
        "`index` of TWL06",
        f"{built:.2f} s, {built / plain:.1f} plain passes",
        "≤ 4.8",
        built <= 4.8 * plain,
    )
    report("its file", f"{size:.1f} MB", "≤ 24 MB", size <= 24)
    report(
        "first run on the bundled list",
        f"{first:.2f} s, {first / plain:.1f} plain passes",
        "≤ 12",
        first <= 12 * plain,
    )
    return paths[0]


def lookups(path):
    groups = yardsticks.plain_pass(twl06())
    trie = yardsticks.Trie(word for group in groups.values() for word in group)
    gc.freeze()
    rng = Random(2027)
    with Database(path) as db:
        lexicon = open_lexicon(db, "twl")
        bag = lexicon.tile_set.bag(blanks=False)

        def each(solve, size, blanks, count):
            """Seconds a rack, on new racks for each run so that no cache is flattered."""
            runs = iter(
                [
                    ["".join(rng.sample(bag, size - blanks)) + "?" * blanks for _ in range(count)]
                    for _ in range(5)
                ]
            )
            return seconds(lambda: [len(solve(rack)) for rack in next(runs)]) / count

        def race(what, rival, name, goal, size, blanks, count):
            state = rng.getstate()
            ours = each(lexicon.words, size, blanks, count)
            rng.setstate(state)
            ratio = each(rival, size, blanks, 10 if name == "scan" else count) / ours
            report(
                what,
                f"{ours * 1e6:,.0f} µs, {ratio:.1f}× as fast as the {name}",
                f"≥ {goal}×",
                ratio >= goal,
            )

        lexicon.finder.may_load = False
        race(
            "a rack of 7 asked of SQLite",
            lambda rack: yardsticks.scan(groups, rack),
            "scan",
            100,
            7,
            0,
            2000,
        )
        lexicon.finder.may_load = True
        for size, blanks, count, goal in (
            (7, 0, 3000, 2),
            (7, 1, 400, 2),
            (7, 2, 200, 2),
            (15, 2, 15, 1),
        ):
            each(lexicon.words, size, blanks, count)  # a long-lived process has done this much
            race(
                f"{size} tiles, {blanks} blank, long-lived process",
                trie.words,
                "trie",
                goal,
                size,
                blanks,
                count,
            )


def polish():
    if whole := debian_list("polish"):
        tenth, peaks = new_path().with_name("tenth.txt"), []
        with whole.open("rb") as source, tenth.open("wb") as target:
            target.writelines(line for number, line in enumerate(source) if number % 10 == 0)
        small, large = (
            seconds(
                lambda f=file: peaks.append(primerack(new_path(), "index", f, "-l", "polish")), 1
            )
            for file in (tenth, whole)
        )
        ratio = large / small / 10
        report(
            "Polish, 4.3 million lines",
            f"{large:.1f} s, {ratio:.2f}× a tenth's time a word",
            "≤ 1.5×",
            ratio <= 1.5,
        )
        report("its peak memory", f"{peaks[-1]:,.0f} MB", "< 1,500 MB", peaks[-1] < 1500)
