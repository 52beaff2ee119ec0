import pytest

from tests.rig.processes import ROOT
from tests.rig.records import honest


def test_a_template_that_no_longer_renders_gives_way_and_the_operator_s_frame_stays(
    game, client_with, tmp_path, caplog
):
    (tmp_path / "base.html").write_text((ROOT / "templates/base.html").read_text().replace("<footer>", "<footer>OURS"))
    (tmp_path / "match.html").write_text('{% import "words.html" as words %}{{ words.match_script }}')
    (tmp_path / "try.html").write_text("Our own page")
    game.add(honest())
    client = client_with(TEMPLATES=tmp_path)
    page = client.get("/fair?match=m1").text
    assert 'data-verdict="verified"' in page and "<footer>OURS" in page
    assert caplog.messages == ["template-outdated match.html: TemplateNotFound"]
    assert client.get("/fair/try").text == "Our own page"


def test_an_operator_s_macro_may_have_the_name_of_a_global(client_with, tmp_path):
    (tmp_path / "mine.html").write_text("{% macro link(path) %}our {{ path }}{% endmacro %}")
    (tmp_path / "try.html").write_text(
        '{% from "mine.html" import link as href %}{% macro to(name) %}Dear {{ name }}{% endmacro %}'
        '{{ to("player") }}, {{ href("/help") }}, {{ _("<{id}>", id="&") }}'
    )
    assert client_with(TEMPLATES=tmp_path).get("/fair/try").text == "Dear player, our /help, &lt;&amp;&gt;"


BROKEN = [b"{% if %}", b"{{ 1|nonsense }}", b"{% if language %}{{ language|nonsense }}{% endif %}", b"Caf\xe9"]


@pytest.mark.parametrize("source", BROKEN)
def test_a_broken_template_gives_way_to_the_built_in_one(game, client_with, tmp_path, caplog, source):
    for name in ("base.html", "try.html", "reply.txt"):
        (tmp_path / name).write_bytes(source)
    game.add(honest())
    client = client_with(TEMPLATES=tmp_path)
    page = client.get("/fair/try")
    assert page.status_code == 200 and "let the house cheat" in page.text and "Skip to the content" in page.text
    assert "try.html" in caplog.text
    assert "Match m1\n" in client.post("/fair/support", data={"message": "/fair?match=m1"}).text


def test_the_log_names_the_line_of_a_syntax_error_and_the_other_templates_stay(client_with, tmp_path, caplog):
    (tmp_path / "base.html").write_text("\n{{ 1|nonsense }}")
    (tmp_path / "try.html").write_text('{% extends "base.html" %}{% block main %}Our own page{% endblock %}')
    assert "Our own page" in client_with(TEMPLATES=tmp_path).get("/fair/try").text
    assert caplog.messages == ["template-broken base.html, line 2: No filter named 'nonsense'."]
