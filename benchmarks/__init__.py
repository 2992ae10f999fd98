"""Speed and quality measurements; docs/speed.md has the method and the figures."""
