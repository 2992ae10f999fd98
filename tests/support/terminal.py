"""A real terminal, 80×24, in tmux."""

import os
import subprocess
import uuid
from pathlib import Path

from tests.support.programs import PRIMERACK, need, wait_until


class Terminal:
    def __init__(self, db, **env):
        self.tmux = [need("tmux"), "-u", "-f", os.devnull, "-L", f"primerack-{uuid.uuid4().hex}"]
        path = f"{Path(PRIMERACK).parent}{os.pathsep}{os.environ['PATH']}"
        self.env = os.environ | {"PRIMERACK_DB": str(db), "PATH": path, "LC_ALL": "C.UTF-8", **env}

    def __enter__(self):
        self.ask("new-session", "-d", "-x", "80", "-y", "24", "env PS1='$ ' sh")
        return self

    def __exit__(self, *_):
        self.ask("kill-server")

    def ask(self, *args):
        return subprocess.check_output([*self.tmux, *args], env=self.env, encoding="utf-8")

    def press(self, *keys):
        self.ask("send-keys", *keys)

    def enter(self, text):
        self.ask("send-keys", "-l", f"{text}\r")

    def shows(self, *texts):
        """Wait for one of these texts, and return the screen."""

        def screen():
            self.last = self.ask("capture-pane", "-p")
            return any(text in self.last for text in texts) and self.last

        try:
            return wait_until(screen)
        except AssertionError:
            raise AssertionError(f"{texts} never showed:\n{self.last}") from None

    def tiles(self):
        row = next(line for line in self.shows("│").splitlines() if "│" in line)
        return row.replace("│", " ").split()
