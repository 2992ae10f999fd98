"""Derive the bundled English files in this folder from their sources (see NOTICE).

apt-get install scowl wordnet-base
npm install word-list@4.1.0 naughty-words@1.2.0
python data/english/derive.py node_modules
"""

import gzip
import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
WORDNET = Path("/usr/share/wordnet")
SCOWL = Path("/usr/share/dict/scowl")
PARTS = {"noun": "1", "verb": "2", "adj": "35", "adv": "4"}  # their digits in a sense key
OFFENSIVE_USAGE = re.compile(r";u (06717170|06718862|07124340) ")  # disparagement, slur, obscenity
COARSE_GLOSS = re.compile(
    r"^have sexual intercourse|masturbat|\bslur\)|offensive (\w+ )?(term|name|slang)"
)
LONGEST_GLOSS = 90
# Model-labelled: words that the sources let through, but that nobody should have to guess.
NOT_A_SECRET = """abortion abuse arse bastard bimbo breast brothel condom cripple dwarf enema erotic
    fart genital genitals genocide gypsy harem hooker idiot lesbian lynch midget molest moron
    nipple nudity penile perverse pervert pimp piss prick pubic queer racial racism racist retard
    rectum screw sexism sexist sexual sissy slave slaver slavery sperm suicide testicle testis
    torture uterus virgin wench whore
    algae awing booby dimer finer haler halon kinda leper maria these those"""


class Sense(NamedTuple):
    weight: float
    headword: str
    form: str  # "" for the headword itself
    text: str


def lines(path: Path) -> Iterator[str]:
    return (line for line in path.read_text("utf-8").splitlines() if not line.startswith(" "))


def shorten(gloss: str) -> str:
    gloss = re.split(r'; |: | ?"', gloss.strip())[0].replace("`", "'").rstrip(";:, ")
    if gloss.count("(") > gloss.count(")"):
        gloss = gloss.rpartition("(")[0].strip() or gloss + ")"
    if len(gloss) > LONGEST_GLOSS:
        gloss = gloss[:LONGEST_GLOSS].rpartition(" ")[0] + "..."
    return gloss


def is_coarse(sense: str) -> bool:
    return bool(OFFENSIVE_USAGE.search(sense) or COARSE_GLOSS.search(shorten(gloss_of(sense))))


def gloss_of(sense: str) -> str:
    return sense.partition(" | ")[2]


def first_senses(part: str, offensive: set[str]) -> dict[str, str]:
    """Each lower-case headword's most used sense, a polite one where there is one."""
    synsets = {line[:8]: line for line in lines(WORDNET / f"data.{part}")}
    glosses = {}
    for line in lines(WORDNET / f"index.{part}"):
        word, _, count, *rest = line.split()
        # Names and abbreviations are written with capitals in the synset.
        spelt = re.compile(rf" {re.escape(word)}(\(\w+\))? [0-9a-f] ")
        senses = [synsets[key] for key in rest[-int(count) :]]
        senses = [sense for sense in senses if spelt.search(sense.partition(" | ")[0])]
        if any(OFFENSIVE_USAGE.search(sense) for sense in senses):
            offensive.add(word)
        if senses:
            best = min(senses, key=is_coarse)
            glosses[word] = shorten(gloss_of(best))
            if is_coarse(best):
                glosses[word] = "(offensive) " + re.sub(r"^\(.*?\) ", "", glosses[word])
    return glosses


def add_ending(word: str, ending: str) -> str:
    if re.search("[^aeiou]y$", word) and ending != "ing":
        return word[:-1] + ("ies" if ending == "s" else "i" + ending)
    if ending == "s":
        return word + ("es" if re.search("([sxz]|[cs]h)$", word) else "s")
    if word.endswith("e") and not (ending == "ing" and re.search("([eoy]|^b)e$", word)):
        return word[:-1] + ending
    return word + ending


def form_name(part: str, form: str) -> str:
    if part == "noun":
        return "plural"
    if part != "verb":
        return "superlative" if form.endswith("st") else "comparative"
    if form.endswith("ing"):
        return "-ing form"
    return "form" if form.endswith("s") or form in ("am", "are") else "past form"


def inflections(part: str, word: str, irregular: list[str]) -> Iterator[tuple[str, bool]]:
    """(form, sure): a regular form is unsure beside an irregular one, as SEED is beside SAW."""
    yield from ((form, True) for form in irregular)
    taken = {form_name(part, form) for form in irregular}
    endings = {"noun": ["s"], "verb": ["s", "ed", "ing"], "adj": ["er", "est"], "adv": []}[part]
    for form in (add_ending(word, ending) for ending in endings if len(word) > 1):
        yield form, part != "adj" and form_name(part, form) not in taken
    if part in ("noun", "verb") and word.endswith("o"):
        yield word + "es", part == "verb"
    if part == "noun" and word.endswith("man"):
        yield word[:-2] + "en", False


def all_senses(offensive: set[str]) -> dict[str, list[Sense]]:
    uses: Counter[tuple[str, str]] = Counter()
    for line in lines(WORDNET / "cntlist.rev"):
        key, _, count = line.split()
        word, _, kind = key.partition("%")
        uses[word, kind[0]] += int(count)
    senses = defaultdict(list)
    for part, digits in PARTS.items():
        irregular: dict[str, list[str]] = defaultdict(list)
        for form, *headwords in map(str.split, lines(WORDNET / f"{part}.exc")):
            for headword in headwords:
                irregular[headword] += [form] if form != headword else []
        for word, gloss in first_senses(part, offensive).items():
            used = sum(uses[word, digit] for digit in digits)
            senses[word].append(Sense(4 * used + 1, word, "", gloss))
            for form, sure in inflections(part, word, irregular[word]):
                name = form_name(part, form)
                text = f"{name} of {word.upper()}: {gloss}"
                senses[form].append(Sense(used if sure else -1, word, name, text))
    for line in lines(HERE / "small-words.tsv"):
        word, gloss = line.split("\t")
        senses[word] = [Sense(1, word, "", gloss)]
    return senses


def define(senses: list[Sense]) -> str:
    """The most used sense, and the next one in use that has another headword."""
    first, *others = sorted(senses, key=lambda sense: -sense.weight)
    others = [sense for sense in others if sense.headword != first.headword and sense.weight > 1]
    return " / ".join(sense.text for sense in [first, *others[:1]])


def is_headword(word: str, senses: list[Sense]) -> bool:
    if not senses or re.search("([^e]ed|[^aious]s)$", word):
        return False
    inflected = any(s.form not in ("", "-ing form") and s.weight >= 0 for s in senses)
    return not inflected and not max(senses).form


def write(name: str, rows: Iterable[str]) -> None:
    text = "".join(row + "\n" for row in sorted(rows))
    (HERE / name).write_bytes(gzip.compress(text.encode(), mtime=0))
    print(name, text.count("\n"), "lines")


def main(node_modules: Path) -> None:
    listed = (node_modules / "word-list/words.txt").read_text().split()
    words = {word for word in listed if 2 <= len(word) <= 15}
    common = words & {
        word
        for dialect in ("english", "american", "british")
        for size in (10, 20, 35)
        for word in lines(SCOWL / f"{dialect}-words.{size}")
    }
    offensive = set(json.loads((node_modules / "naughty-words/en.json").read_text()))
    offensive.update(NOT_A_SECRET.split())
    senses = all_senses(offensive)
    secrets = {w for w in common - offensive if 4 <= len(w) <= 8 and is_headword(w, senses[w])}
    write("words.txt.gz", map(str.upper, words))
    write("definitions.tsv.gz", (f"{w.upper()}\t{define(senses[w])}" for w in words if senses[w]))
    write("common.txt.gz", map(str.upper, common))
    write("secrets.txt.gz", map(str.upper, secrets))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
