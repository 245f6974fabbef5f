"""Settings. None is needed; each can be given in the environment."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parent
# A wheel carries templates/ and static/ inside the package. A checkout has them beside it.
INSTALLED = (PACKAGE / "templates").is_dir()
RESOURCES = PACKAGE if INSTALLED else PACKAGE.parent


def default_data_folder() -> Path:
    return (
        platformdirs.user_data_path("card-companion", appauthor=False)
        if INSTALLED
        else RESOURCES / "instance"
    )


@dataclass(frozen=True)
class Settings:
    data: Path
    database_url: str | None = None
    public_url: str | None = None

    @classmethod
    def from_environment(cls, data: Path | None = None) -> "Settings":
        return cls(
            data=data or Path(os.environ.get("COMPANION_DATA") or default_data_folder()),
            database_url=os.environ.get("COMPANION_DATABASE_URL") or None,
            public_url=os.environ.get("COMPANION_PUBLIC_URL") or None,
        )

    @property
    def database_file(self) -> Path:
        return self.data.resolve() / "companion.sqlite3"
