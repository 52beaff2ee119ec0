import pytest

from tests.kit.devices import Device, node_with_kit
from tests.kit.house import House
from tests.rig.chainsite import serving_chains


@pytest.fixture(scope="package")
def running_node(tmp_path_factory):
    with node_with_kit(tmp_path_factory.mktemp("kit")) as node:
        yield node


@pytest.fixture(scope="package")
def chain_site(shared_game):
    with serving_chains(shared_game) as running:
        yield running.url


@pytest.fixture
def node(running_node):
    running_node.call("reset")
    return running_node


@pytest.fixture
def house(request):
    return House(request.node.name)


@pytest.fixture
def phone(node, house):
    return Device(node, house, 1, "phone")
