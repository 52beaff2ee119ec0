"""What is done to scripts, styles and markup between the repository and the browser."""

import html
import json
import re
from dataclasses import replace

import pytest

from fairpage import parse_record
from fairpage.demo.matches import MATCHES
from fairpage.web.assets import modules
from fairpage.web.assets.files import static_files
from fairpage.web.assets.scriptdata import as_data
from tests.rig.processes import ROOT
from tests.rig.records import honest


@pytest.fixture
def join(monkeypatch, request):
    """Joins a module that has a neighbour, other.js. Each test has its own folder, since the results are cached."""

    def go(source):
        folder = re.sub(r"\W", "-", request.node.name) + str(hash(source))
        files = {f"{folder}/main.js": source, f"{folder}/other.js": "export const a = 1, b = 2; // no line break"}
        monkeypatch.setattr(modules, "static_files", lambda: files)
        return modules.inline_script(f"{folder}/main.js")

    return go


@pytest.mark.parametrize(
    "source",
    [
        'import a from "./other.js";',
        'import * as all from "./other.js";',
        'import "./other.js";',
        "import { a } from './other.js';",
        'import { a } from "./other.js"; // why',
        'import { b } from "./other.js";',
        'import { a } from "./nowhere.js";',
        'import { c } from "./main.js";\nexport const c = 1;',
        'export { a } from "./other.js";',
        "export default 1;",
        "export let c = 1;",
        "export const { c } = {};",
        "export function* c() {}",
        "const c = 1; export const d = 2;",
        "const c = import.meta.url;",
        'const c = () => import("./other.js");',
        'const c = await import("./other.js");',
        "if (true) {\n  f();\n} else {\n  await f();\n}",
        "const c = `\n// text\n`;",
        "/*\nexport const c = 1;\n*/",
        "const modules = [];",
        'const c = "</script>";',
    ],
)
def test_the_joiner_refuses_what_it_does_not_know(join, source):
    with pytest.raises(modules.CannotJoin, match=r"main\.js"):
        join(source + "\n")


def test_the_known_forms_run(join, page):
    script = join(
        '// We export nothing, and await nothing.\nimport {\n  a as $a,\n} from "./other.js";\n'
        'export async function $sum() {\n  return $a + (await import("./other.js")).a;\n}\n'
    )
    assert page.evaluate(f"() => {{ {script} return Object.values(modules).pop().$sum(); }}") == 2


def test_every_script_is_served_as_valid_javascript_or_refused(demo, page):
    for name in (name for name in static_files() if name.endswith(".js")):
        response = demo.get(f"/fair/static/joined/any/{name}")
        if response.status_code == 200:
            page.evaluate("code => void new Function(code)", '"use strict";' + response.text.replace("\nexport ", "\n"))
        else:
            assert response.status_code == 404 and not name.startswith(("page/", "core/")), response.text
    assert demo.get("/fair/static/joined/any/verifier.js").status_code == 404


def test_a_match_of_200_rolls_costs_a_phone_at_most_28_kb(game, client):
    game.add(honest(games=[50] * 4))
    named = re.findall(r'(?:src|href)="(/fair/static/[^"]*)', client.get("/fair?match=m1").text)
    loaded = ["/fair?match=m1", *map(html.unescape, named)]
    assert sum(len(client.get(path, headers={"Accept-Encoding": "gzip, br"}).data) for path in loaded) <= 28_000


def test_the_record_in_a_page_leaves_out_the_moves(demo):
    assert '"move":' in demo.get("/fair/record?match=abc123").text
    assert '"move":' not in demo.get("/fair?match=abc123").text


@pytest.mark.parametrize("match_id", ["abc123", "live", "mines", "uint32", "chain-device", "chain-live"])
def test_the_record_in_a_page_is_otherwise_its_json(match_id):
    record = parse_record(MATCHES[match_id]())
    record = replace(record, players=tuple(one._replace(name='<"rolls":[]\\') for one in record.players))
    assert json.loads(as_data(record)) == replace(record, moves=()).to_json()
    assert "<" not in as_data(record)


@pytest.mark.parametrize("match_id", ["abc123", "swapped-seed", "mines"])
def test_formatting_puts_no_space_around_a_value_that_the_browser_compares(demo, match_id):
    values = re.findall(r'data-field="[^>]*>([^<]*)', demo.get(f"/fair?match={match_id}").text)
    assert values and values == [value.strip() for value in values]


def test_the_kit_s_types_are_served_where_its_manual_says(demo):
    response = demo.get("/fair/static/client.d.ts")
    assert (response.status_code, response.mimetype) == (200, "text/typescript")
    assert response.text == (ROOT / "static/client.d.ts").read_text()
