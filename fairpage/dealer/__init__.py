"""The game's side of the protocol. `Dealer` does no I/O, and docs/python-dealer.md is its manual."""

from fairpage.dealer.match import Dealer

__all__ = ["Dealer"]
