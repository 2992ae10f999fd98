"""The JSON routes behind the game boards; docs/api.md lists them."""
