import pytest

from tests.rig.engines import ENGINES, engine
from tests.rig.matrix import sample
from tests.rig.processes import serving


@pytest.fixture(scope="package", params=sample(ENGINES, quick=0))
def tab(request):
    with engine(request.param) as tab:
        yield tab


@pytest.fixture(scope="package")
def demo_site():
    with serving() as site:
        yield site.url
