"""A page's script as one file: its modules one after another, with the sentences that they say.

What it imports late comes as a further file, which shares the first one's modules. So a page costs one round trip for
its script, and nothing for what the visitor never uses.
"""

import hashlib
import json
import posixpath
from functools import lru_cache

from fairpage.web.assets.files import static_version
from fairpage.web.assets.modules import COMMENT_LINE, exports_of, needed_by, wrapped
from fairpage.web.assets.scriptdata import sentences_for
from fairpage.words.language import Language

WORDS = "page/shared/words.js"
HEADING = '// Each modules["NAME"] below is the file /fair/static/NAME, without its comment lines and indentation.\n'


def joined_path(language: Language, entry: str, late: str = "") -> str:
    return f"/fair/static/joined/{joined_version(language, entry)}/{entry}{_query(language, late)}"


@lru_cache(maxsize=256)
def joined_version(language: Language, entry: str) -> str:
    sentences = sentences_for(language, needed_by(entry, late=True))
    return hashlib.sha256(json.dumps([static_version(), sentences]).encode()).hexdigest()[:12]


@lru_cache(maxsize=256)
def joined_script(language: Language, entry: str, late: str = "") -> str:
    """The script of `entry`, or that of `late`, one of its late imports. Raises CannotJoin."""
    first, here = needed_by(WORDS, entry), f"./{posixpath.basename(entry)}"

    def late_import(name: str) -> str:
        return f'modules["{name}"]' if name in first else f'await import("{here}{_query(language, name)}")'

    sentences = sentences_for(language, first)
    if late:
        names = tuple(name for name in needed_by(late) if name not in first)
        sentences = {key: text for key, text in sentences_for(language, names).items() if key not in sentences}
        start = f'import {{ modules }} from "{here}{_query(language, "")}";\n'
        end = f'\nexport const {{ {", ".join(exports_of(late))} }} = modules["{late}"];\n'
    else:
        names = first[len(needed_by(WORDS)) :]
        start = "export const modules = {};\n" + "".join(wrapped(name, late_import) for name in needed_by(WORDS))
        end = ""
    learned = f'\nmodules["{WORDS}"].learn({json.dumps(sentences, ensure_ascii=False, indent=0)});\n'
    script = start + learned + "".join(wrapped(name, late_import) for name in names) + end
    return HEADING + "\n".join(line.lstrip(" ") for line in COMMENT_LINE.sub("", script).split("\n"))


def _query(language: Language, late: str) -> str:
    return f"?lang={language.code}" + (f"&late={late}" if late else "")
