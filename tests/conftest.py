from collections import Counter

import pytest
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache
from playwright.sync_api import sync_playwright

from companion.app import create_app
from companion.config import Settings
from companion.evening.schema import migrate
from tests.support.nginx import Nginx
from tests.support.postgres import Postgres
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


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="start a PostgreSQL, in place of SQLite")
    parser.addoption("--kills", type=int, default=3, help="how often to kill the server in mid-write")
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


def _skipped(config):
    """Why → how many."""
    reports = config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped", [])
    return Counter(report.longrepr[-1].removeprefix("Skipped: ") for report in reports)


def pytest_terminal_summary(terminalreporter, config):
    for reason, count in _skipped(config).items():
        terminalreporter.line(f"Skipped {count} of the tests, since {reason}.", yellow=True)


def pytest_sessionfinish(session):
    is_worker = hasattr(session.config, "workerinput")
    if session.config.getoption("--no-skips") and not is_worker and _skipped(session.config):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def no_default_route(monkeypatch):
    """No test depends on the network that this machine is on."""
    monkeypatch.setattr("companion.web.http.addresses.default_route", lambda: None)


@pytest.fixture(scope="session")
def playwright():
    """One for all tests, since a process can run only one."""
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture
def postgres_url(postgres):
    """An empty database."""
    url = postgres.new_database()
    yield url
    postgres.drop(url)


@pytest.fixture
def database_url(request):
    """None, which means SQLite, unless the tests were started with --postgres."""
    return request.getfixturevalue("postgres_url") if request.config.getoption("--postgres") else None


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    """Shared, since compiling the templates takes longer than most tests."""
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.fixture
def app(tmp_path, database_url, compiled_templates):
    app = create_app(Settings(data=tmp_path, database_url=database_url))
    app.testing = True
    app.jinja_env.bytecode_cache = compiled_templates
    engine = app.extensions["store"].engine
    migrate(engine)
    yield app
    engine.dispose()


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def server(tmp_path, database_url):
    with Server(tmp_path / "data", database_url=database_url) as running:
        yield running


@pytest.fixture
def nginx(tmp_path, database_url):
    with Nginx(tmp_path / "nginx", database_url) as running:
        yield running
