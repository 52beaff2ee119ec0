from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from fairpage.web.templating.compiling import Templates
from tests.rig.records import honest


def test_a_crowd_of_first_visitors_compiles_each_template_once(game, client, monkeypatch):
    compiled, compile_template = [], Templates.compile

    def noting(templates, source, name, *rest):
        compiled.append(name)
        return compile_template(templates, source, name, *rest)

    monkeypatch.setattr(Templates, "compile", noting)
    game.add(honest())
    with ThreadPoolExecutor(16) as crowd:
        pages = list(crowd.map(lambda _: client.application.test_client().get("/fair?match=m1").text, range(16)))
    assert all('data-verdict="verified"' in page for page in pages)
    assert set(Counter(compiled).values()) == {1}
