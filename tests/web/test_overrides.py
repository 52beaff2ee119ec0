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
