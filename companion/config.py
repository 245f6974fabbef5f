"""Settings. None is needed; each can be given in the environment, as COMPANION_ and its name."""

import ipaddress
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import platformdirs
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

PACKAGE = Path(__file__).parent
# A wheel carries templates/ and static/ inside the package. A checkout has them beside it.
INSTALLED = (PACKAGE / "templates").is_dir()
RESOURCES = PACKAGE if INSTALLED else PACKAGE.parent


class BadSetting(Exception):
    pass


def default_data_folder() -> Path:
    return (
        platformdirs.user_data_path("card-companion", appauthor=False)
        if INSTALLED
        else RESOURCES / "instance"
    )


@dataclass(frozen=True)
class Settings:
    data: Path = field(default_factory=default_data_folder)
    database_url: str | None = field(default=None, repr=False)
    public_url: str | None = None
    trusted_proxy: str | None = None
    evenings_per_hour: int = 600

    @classmethod
    def from_environment(cls, data: Path | None = None) -> "Settings":
        given: dict[str, Any] = {}
        for name, (read, expected) in _READERS.items():
            variable = f"COMPANION_{name.upper()}"
            if text := os.environ.get(variable, "").strip():
                try:
                    given[name] = read(text)
                except (ValueError, ArgumentError):
                    # Without the value, which may hold a password.
                    raise BadSetting(f"{variable} must be {expected}.") from None
        if data:
            given["data"] = data
        return cls(**given)

    @property
    def database_file(self) -> Path:
        return self.data.resolve() / "companion.sqlite3"

    @property
    def database(self) -> URL:
        if self.database_url:
            return make_url(self.database_url).set(drivername="postgresql+psycopg")
        return URL.create("sqlite", database=str(self.database_file))


def _database_url(text: str) -> str:
    if make_url(text).drivername not in ("postgres", "postgresql", "postgresql+psycopg"):
        raise ValueError
    return text


def _public_url(text: str) -> str:
    if not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?(/[\w.~-]+)*/?", text, re.ASCII):
        raise ValueError
    return text.rstrip("/")


def _ip_address(text: str) -> str:
    return str(ipaddress.ip_address(text))


def _positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


_READERS: dict[str, tuple[Callable[[str], Any], str]] = {
    "data": (Path, "a folder"),
    "database_url": (_database_url, "like postgresql://user:password@host/database"),
    "public_url": (_public_url, "like https://example.org or https://example.org/cards"),
    "trusted_proxy": (_ip_address, "the proxy's IP address, such as 127.0.0.1"),
    "evenings_per_hour": (_positive, "a whole number, 1 or more"),
}
