"""The site is built once and installed once. Each test gets a copy of that phone, with no host to ask."""

import shutil

import pytest

from companion.edition.build.site import build
from tests.support.handset import Handset
from tests.support.static_host import StaticHost


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build(folder)
    return folder


@pytest.fixture(scope="session")
def host(site):
    """Stopped, except in a `with`."""
    return StaticHost(site)


@pytest.fixture(scope="session")
def installed(playwright, host, tmp_path_factory):
    with host, Handset(playwright, tmp_path_factory.mktemp("installed"), host.url) as first:
        first.install().quit()
    return first.profile


@pytest.fixture
def handset(playwright, host, installed, tmp_path):
    """A script error on any of its pages fails the test."""
    profile = shutil.copytree(installed, tmp_path / "profile", symlinks=True)
    with Handset(playwright, profile, host.url) as copy:
        yield copy
    assert copy.errors == []


@pytest.fixture
def new_handset(playwright, host, tmp_path):
    """One that has never seen the site."""
    with Handset(playwright, tmp_path / "new profile", host.url) as new:
        yield new
    assert new.errors == []
