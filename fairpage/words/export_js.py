"""Writes the core's sentences as static/core/sentences.js, from which verifier.js takes its English messages."""

import json

from fairpage.words.language import english
from fairpage.words.tables import CORE_TABLES, sentences


def core_sentences_module() -> str:
    table = {key: sentence for key, sentence in sentences().items() if key.partition(".")[0] in CORE_TABLES}
    rows = "".join(
        f"  {json.dumps(key)}: {json.dumps(english().for_scripts(sentence))},\n" for key, sentence in table.items()
    )
    return f"// Written by `make words` from the tables in fairpage/core/.\nexport const SENTENCES = {{\n{rows}}};\n"


if __name__ == "__main__":
    print(core_sentences_module(), end="")
