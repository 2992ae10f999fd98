"""`python -m benchmarks [NAME...]` prints each measurement as a Markdown table."""

import sys
from importlib import import_module

DEFAULT = ("index", "interfaces", "scale", "load", "verdict", "standings", "ladder", "coach")
ON_REQUEST = ("soak",)  # takes 20 minutes

for name in sys.argv[1:] or DEFAULT:
    if name not in DEFAULT + ON_REQUEST:
        sys.exit(f"Choose from: {', '.join(DEFAULT + ON_REQUEST)}")
    print(f"\n## {name}\n\n| what | measured | goal | met |\n|---|---|---|---|", flush=True)
    import_module(f"benchmarks.{name}").main()
