"""Plain Python that stands in for the peers. Run as a script, it is the "plain pass".

Measured beside Zyzzyva, the trie matches its lookups and 48 plain passes match its build.
"""

import sys
from collections import Counter
from string import ascii_uppercase

PRIMES = (n for n in range(2, 102) if all(n % d for d in range(2, n)))
PRIME = dict(zip(ascii_uppercase, PRIMES, strict=True))


def prime_hash(word):
    number = 1
    for letter in word:
        number *= PRIME[letter]
    return number


def plain_pass(path):
    """Hash, sort and group a word list in memory."""
    with open(path) as file:
        words = file.read().upper().split()
    groups = {}
    for number, word in sorted(zip(map(prime_hash, words), words, strict=True)):
        groups.setdefault(number, []).append(word)
    return groups


def scan(groups, rack):
    whole = prime_hash(rack)
    return [word for number, group in groups.items() if not whole % number for word in group]


class Trie:
    def __init__(self, words):
        self.root = {}
        for word in words:
            node = self.root
            for letter in word:
                node = node.setdefault(letter, {})
            node[None] = word

    def words(self, rack):
        held, found = dict(Counter(rack)), []

        def descend(node, blanks):
            if None in node:
                found.append(node[None])
            for letter in node if blanks else held:
                if letter in node and letter:
                    if held.get(letter):
                        held[letter] -= 1
                        descend(node[letter], blanks)
                        held[letter] += 1
                    elif blanks:
                        descend(node[letter], blanks - 1)

        descend(self.root, held.pop("?", 0))
        return found


if __name__ == "__main__":
    plain_pass(sys.argv[1])
