"""openssl lines that reproduce a step when pasted into a POSIX shell, whatever characters the seeds hold."""

import re

from fairpage.core.schemes import DICE_BYTES, DICE_UINT32
from fairpage.core.schemes.hmac_dice import RollWorking

PLAIN = re.compile(r"[A-Za-z0-9:._-]*")
# For awk: what to do with each byte `$i` of the digest, to leave the dice in d[0] and d[1].
DICE_FROM_BYTES = {
    DICE_BYTES: "if ($i < 252) d[n++] = $i % 6 + 1",
    DICE_UINT32: "w = w * 256 + $i; if (++k % 4 == 0) { d[n++] = w % 6 + 1; w = 0 }",
}


def digest_line(text: str, algorithm: str) -> str:
    return f"{_print(text)} | openssl dgst -{algorithm}"


def hmac_line(key: str, message: str) -> str:
    keyed = f"-hmac '{key}'" if PLAIN.fullmatch(key) else f"-mac HMAC -macopt hexkey:{key.encode().hex()}"
    return digest_line(message, f"sha256 {keyed}")


def dice_line(scheme: str, key: str, working: RollWorking) -> str:
    """Prints a roll's digest, and under it the dice, as in 6-3."""
    lines = [f"{hmac_line(key, step.message)} -binary" for step in working.steps]
    digests = lines[0] if len(lines) == 1 else f"({'; '.join(lines)})"
    each_byte = f'for (i = 1; i <= NF; i++) {{ printf "%02x", $i; {DICE_FROM_BYTES[scheme]} }}'
    return f"""{digests} | od -An -v -tu1 | awk '{{ {each_byte} }} END {{ print ""; print d[0] "-" d[1] }}'"""


def _print(text: str) -> str:
    if PLAIN.fullmatch(text):
        return f"printf %s '{text}'"
    # Octal escapes survive the page, the clipboard, the terminal and the locale. A "-" could be taken for an option.
    escaped = re.sub(rb"[^A-Za-z0-9:._]", lambda byte: b"\\%03o" % byte[0][0], text.encode())
    return f"printf '{escaped.decode()}'"
