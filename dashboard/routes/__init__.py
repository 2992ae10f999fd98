"""The JSON routes behind the game boards; docs/api.md lists them."""

from dashboard.routes import accounts, guesses, rooms, rounds, study

ROUTES = [*rounds.ROUTES, *rooms.ROUTES, *guesses.ROUTES, *accounts.ROUTES, *study.ROUTES]
