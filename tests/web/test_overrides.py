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
