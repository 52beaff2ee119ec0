"""All in `static/` keeps to what Safari and iOS 14, Chrome 85 and Firefox 90 have, going by MDN's data."""

import json
import shutil
import subprocess

import pytest

from tests.rig.processes import ROOT, missing

TOO_NEW = {
    "at.js": "export const last = (rolls) => ({ at: rolls.at(-1) });",
    "static.js": "Object.hasOwn({}, 'a');",
    "static-api.js": "AbortSignal.timeout(1);",
    "global.js": "structuredClone({});",
    "window.js": "window.requestIdleCallback(() => {});",
    "instance.js": "crypto.randomUUID();",
    "dom.js": "document.body.replaceChildren();",
    "dialog.js": "document.querySelector('dialog').showModal();",
    "iterator.js": "new Map().values().map(String);",
    "await.js": "await 1;",
    "private.js": "class A { #a; }",
    "lookbehind.js": "/(?<=a)b/.test('');",
    "has.css": "a:has(b) { color: red; }",
    "not.css": "a:not(.b, .c) { color: red; }",
    "property.css": "a { inset: 0; }",
    "keyword.css": "a { overflow: clip; }",
    "function.css": "a { --tone: color-mix(in srgb, red, blue); }",
    "unit.css": "a { height: 100dvh; }",
    "alt.css": 'a::before { content: "x" / ""; }',
    "false-fallback.css": 'a::before { content: var(--sign); content: var(--sign) / ""; }',
    "nesting.css": "a { & b { color: red; } }",
    "range.css": "@media (width < 30rem) { a { color: red; } }",
    "layer.css": "@layer base { a { color: red; } }",
}
FINE = {
    "old.js": "let a; a ??= [1].flat()?.[0]; 'a'.replaceAll('a', 'b'); Object.keys({}).map(String); import('./b.js');",
    "own-names.js": "const scheduler = { at() {} }; scheduler.at();",
    "tested.js": "navigator.share?.({});",
    "fallback.css": "a { height: 100vh; height: 100dvh; }",
    "supports.css": "@supports selector(:has(b)) { a:has(b) { color: red; } }",
    "cosmetic.css": ":focus-visible { outline: 1px solid; } a { accent-color: red; }",
}


@pytest.fixture(scope="module")
def complaints(tmp_path_factory):
    """What the checker says of each source. It runs from a copy, to keep its packages out of the checkout."""
    npm = shutil.which("npm") or missing("npm")
    folder = shutil.copytree(ROOT / "tests/engines/oldest", tmp_path_factory.mktemp("oldest"), dirs_exist_ok=True)
    subprocess.run([npm, "install", "--ignore-scripts", "--no-audit", "--prefer-offline"], cwd=folder, check=True)
    return lambda sources: json.loads(
        subprocess.check_output(["node", "check.js"], cwd=folder, input=json.dumps(sources), text=True)
    )


@pytest.mark.slow
@pytest.mark.parametrize("pattern", ["*.js", "*.css"])
def test_nothing_in_static_is_too_new(complaints, pattern):
    sources = {str(path.relative_to(ROOT)): path.read_text() for path in (ROOT / "static").rglob(pattern)}
    found = [line for lines in complaints(sources).values() for line in lines]
    assert sources
    if found:
        pytest.fail("\n".join(found), pytrace=False)


def test_the_check_tells_new_from_old(complaints):
    assert {name for name, lines in complaints(TOO_NEW | FINE).items() if lines} == set(TOO_NEW)
