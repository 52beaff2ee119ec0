"""Moves the clock of this process's caches forward. Each test starts with the real time again."""

import time


class Clock:
    ahead = 0.0

    def __call__(self):
        return time.monotonic() + self.ahead

    def advance(self, seconds):
        self.ahead += seconds


clock = Clock()
