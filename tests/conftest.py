import pytest
from hypothesis import HealthCheck, settings

from companion.app import create_app
from companion.config import Settings
from companion.evening.schema import migrate
from tests.support.server import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture
def app(tmp_path):
    app = create_app(Settings(data=tmp_path))
    app.testing = True
    engine = app.extensions["store"].engine
    migrate(engine)
    yield app
    engine.dispose()


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data") as running:
        yield running
