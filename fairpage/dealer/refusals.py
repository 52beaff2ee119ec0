"""Why a dealer turns a call down. No refusal repeats a value, which may be a seed."""

from typing import Literal

Code = Literal[
    "bad-argument",
    "wrong-scheme",
    "out-of-order",
    "already-set",
    "ended",
    "shares-missing",
    "wrong-seed",
    "bot-seat",
    "too-many-rolls",
    "too-many-chains",
    "damaged",
]


class Refusal(ValueError):
    """A call that changed nothing: a `code` for programs, and a sentence for people."""

    def __init__(self, code: Code, sentence: str) -> None:
        super().__init__(code, sentence)  # both, so that it survives pickling
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])


def check_seat(seat: object) -> None:
    if type(seat) is not int or seat not in (1, 2):
        raise Refusal("bad-argument", "A seat is 1 or 2.")


def check_number(number: object, name: str) -> None:
    if type(number) is not int:
        raise Refusal("bad-argument", f"{name} is a whole number.")
