import io
import json
import re

import pytest

from tests.rig.forms import FORMS, VERDICTS
from tests.rig.matchfiles import match_file
from tests.rig.records import honest, live
from tests.rig.slips import SLIPS


@pytest.mark.parametrize(("form", "expected"), FORMS)
def test_typed_seeds(demo, form, expected):
    page = demo.post("/fair/check", data=form)
    if expected in VERDICTS:
        assert f'id="server-verdict" data-verdict="{expected}"' in page.text
    else:
        assert page.status_code == 400
        assert expected in page.text.split('role="alert"')[1].split("</section>")[0]


def test_json_in_and_a_report_out(demo):
    code, record = SLIPS[0]
    report = demo.post("/fair/check", json=record).json
    assert (report["verdict"], [hint["code"] for hint in report["hints"]]) == ("failed", [code])
    refused = demo.post("/fair/check", json=honest() | {"rolls": [[1, 9]]})
    assert (refused.status_code, refused.json["error"]["code"]) == (400, "invalid-record")
    assert "dice" in refused.json["error"]["message"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_file_as_editors_save_it(demo, encoding):
    saved = json.dumps(honest(), indent=1).replace("\n", "\r\n").encode(encoding)
    page = demo.post("/fair/check", data={"record": "", "file": (io.BytesIO(saved), "match.json")})
    assert 'data-verdict="verified"' in page.text


@pytest.mark.parametrize("extra", [{}, {"rolls": 5}])
def test_a_pasted_live_seed_is_not_sent_back(demo, extra):
    page = demo.post("/fair/check", data={"record": json.dumps(live() | {"serverSeed": "LIVE-SEED"} | extra)})
    assert page.status_code == (400 if extra else 200)
    assert "LIVE-SEED" not in page.text


def test_a_file_of_another_kind_is_named_for_what_it_is(demo):
    evidence = demo.get("/fair/evidence?match=abc123").data
    for saved, cause in [(evidence, "an evidence file"), (match_file(honest()).encode(), "a match file")]:
        page = demo.post("/fair/check", data={"file": (io.BytesIO(saved), "saved")})
        assert page.status_code == 400 and cause in re.search('role="alert".*?</section>', page.text, re.DOTALL)[0]
