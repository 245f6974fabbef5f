import pytest

from tests.support.groups import Group


@pytest.fixture
def group(client):
    return Group(client, ["Åsa", "Bo"])
