"""The rules: plain Python, given the time and a random source. No SQL and no screens."""
