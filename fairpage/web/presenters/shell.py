"""openssl lines that reproduce a step when pasted into a POSIX shell, whatever characters the seeds hold."""

import re

from fairpage.core.schemes.hmac_dice import HmacDice
from fairpage.web.presenters.working import RollWorking

NEEDS_NO_ESCAPE = re.compile(r"[A-Za-z0-9:._-]*")


def digest_line(text: str, algorithm: str) -> str:
    return f"{_print(text)} | openssl dgst -{algorithm.replace('_', '-')}"


def chain_line(seed: str, hashes: int) -> str:
    """Prints what a chain's seed, which is always hex, gives when it is hashed so many times."""
    once = "s=$(printf %s $s | openssl dgst -sha256 -r | cut -c1-64)"
    return f"s={seed}; for i in $(seq {hashes}); do {once}; done; echo $s"


def hmac_line(key: str, message: str) -> str:
    keyed = f"-hmac '{key}'" if NEEDS_NO_ESCAPE.fullmatch(key) else f"-mac HMAC -macopt hexkey:{key.encode().hex()}"
    return digest_line(message, f"sha256 {keyed}")


def dice_line(working: RollWorking) -> str:
    """Prints a roll's digest, and under it the dice, as in 6-3."""
    lines = [f"{hmac_line(working.key, step.message)} -binary" for step in working.steps]
    digests = lines[0] if len(lines) == 1 else f"({'; '.join(lines)})"
    each_byte = f'for (i = 1; i <= NF; i++) {{ printf "%02x", $i; {_dice_in_awk(working.scheme)} }}'
    return f"""{digests} | od -An -v -tu1 | awk '{{ {each_byte} }} END {{ print ""; print d[0] "-" d[1] }}'"""


def _dice_in_awk(scheme: HmacDice) -> str:
    """What to do with each byte `$i` of the digest, to leave the dice in d[0] and d[1]."""
    size = scheme.number_size
    number = "$i" if size == 1 else "w"
    die = f"d[n++] = {number} % 6 + 1"
    if scheme.usable_below < 256**size:
        die = f"if ({number} < {scheme.usable_below}) {die}"
    return die if size == 1 else f"w = w * 256 + $i; if (++k % {size} == 0) {{ {die}; w = 0 }}"


def _print(text: str) -> str:
    if NEEDS_NO_ESCAPE.fullmatch(text):
        return f"printf %s '{text}'"
    # Octal escapes survive the page, the clipboard, the terminal and the locale. A "-" could be taken for an option.
    escaped = re.sub(rb"[^A-Za-z0-9:._]", lambda byte: b"\\%03o" % byte[0][0], text.encode())
    return f"printf '{escaped.decode()}'"
