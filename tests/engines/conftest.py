import pytest

from tests.rig.engines import ENGINES, engine
from tests.rig.processes import serving


@pytest.fixture(scope="package", params=[pytest.param(name, marks=pytest.mark.slow) for name in ENGINES])
def tab(request):
    with engine(request.param) as tab:
        yield tab


@pytest.fixture(scope="package")
def demo_site():
    with serving() as site:
        yield site.url
