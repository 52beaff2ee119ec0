"""Reads the examples out of the docs, so that tests run the very lines that people copy."""

import re

from tests.rig.processes import ROOT


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)
