"""The direction of imports, as docs/architecture.md gives it."""

import ast
import re
import sys

from fairpage.web.http.statuses import STATUS_BY_CODE
from tests.rig.processes import ROOT

PACKAGE = ROOT / "fairpage"
LAYERS = re.findall(
    r"(?m)^\| `(\w+)(?:/|\.py)` \|", (ROOT / "docs/architecture.md").read_text().split("## JavaScript")[0]
)


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_each_layer_imports_only_from_those_above_it():
    for path in PACKAGE.rglob("*.py"):
        layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        if not layer.startswith("__"):
            used = {name.split(".")[1] for name in imports_of(path) if name.startswith("fairpage.")}
            assert used & set(LAYERS) <= set(LAYERS[: LAYERS.index(layer) + 1]), path


def test_the_core_imports_only_the_standard_library():
    for path in (PACKAGE / "core").rglob("*.py"):
        outside = {name.split(".")[0] for name in imports_of(path) if not name.startswith("fairpage.core.")}
        assert outside <= sys.stdlib_module_names, path


def test_the_browser_s_core_mirrors_it_and_imports_nothing_else():
    scripts = ROOT / "static/core"
    assert {path.stem for path in (PACKAGE / "core").glob("[!_]*.py")} <= {path.stem for path in scripts.glob("*.js")}
    for path in scripts.rglob("*.js"):
        for name in re.findall(r'(?:from |import\()"([^"]+)"', path.read_text()):
            assert (path.parent / name).resolve().is_relative_to(scripts), path


def test_at_most_six_modules_lie_in_the_root():
    assert len(list(PACKAGE.glob("*.py"))) <= 6


def test_every_error_code_has_an_http_status():
    errors = re.compile(r'^    code = "([a-z-]+)"$', re.MULTILINE)
    assert {code for path in PACKAGE.rglob("*.py") for code in errors.findall(path.read_text())} == set(STATUS_BY_CODE)
