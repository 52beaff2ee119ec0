"""openssl lines that reproduce a step when pasted into a POSIX shell, whatever characters the seeds hold."""

import re

PLAIN = re.compile(r"[A-Za-z0-9:._-]*")


def digest_line(text: str, algorithm: str) -> str:
    return f"{_print(text)} | openssl dgst -{algorithm}"


def hmac_line(key: str, message: str) -> str:
    keyed = f"-hmac '{key}'" if PLAIN.fullmatch(key) else f"-mac HMAC -macopt hexkey:{key.encode().hex()}"
    return digest_line(message, f"sha256 {keyed}")


def _print(text: str) -> str:
    if PLAIN.fullmatch(text):
        return f"printf %s '{text}'"
    # Octal escapes survive the page, the clipboard, the terminal and the locale. A "-" could be taken for an option.
    escaped = re.sub(rb"[^A-Za-z0-9:._]", lambda byte: b"\\%03o" % byte[0][0], text.encode())
    return f"printf '{escaped.decode()}'"
