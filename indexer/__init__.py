"""Tile sets, spelling, prime hashes, and building and querying the word index."""
