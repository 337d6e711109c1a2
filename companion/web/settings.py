"""Settings, each an environment variable that starts with COMPANION_."""

import os
import secrets
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, DirectoryPath, Field, ValidationError
from sqlalchemy import URL

from companion.rules.refusal import Refusal
from companion.store.database import file_url, read_url

PREFIX = "COMPANION_"
_PACKAGE = Path(__file__).resolve().parent.parent
_INSTALLED = (_PACKAGE / "templates").is_dir()
# A wheel carries the templates and static files inside the package; a checkout, beside it.
ASSETS = _PACKAGE if _INSTALLED else _PACKAGE.parent


def default_data_folder() -> Path:
    # Imported here, as a phone names its folder and lacks this library.
    from platformdirs import user_data_path

    return user_data_path("rummy-companion", appauthor=False) if _INSTALLED else ASSETS / "instance"


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True)

    data: Path = Field(default_factory=default_data_folder)
    database_url: str | None = None
    secret_key: str | None = Field(default=None, min_length=16)
    public_url: str | None = Field(default=None, pattern=r"^https?://[^/\s]+/?$")
    trusted_proxy: str | None = None
    ratelimit_enabled: bool = True
    ratelimit_storage_uri: str = "memory://"
    pocket: DirectoryPath | None = None

    @classmethod
    def from_environment(cls, data: Path | None = None) -> Self:
        given = {
            name: os.environ.get(PREFIX + name.upper(), "").strip() for name in cls.model_fields
        }
        given["data"] = str(data or given["data"])
        try:
            return cls.model_validate({name: value for name, value in given.items() if value})
        except ValidationError as error:
            fault = error.errors()[0]
            name = PREFIX + str(fault["loc"][0]).upper()
            raise Refusal("bad_setting", f"{name}: {fault['msg']}") from None

    @property
    def database(self) -> URL:
        if self.database_url:
            return read_url(self.database_url)
        return file_url(self.data / "companion.sqlite3")

    @property
    def backups(self) -> Path:
        return self.data / "backups"

    def make_data_folder(self) -> None:
        self.data.mkdir(mode=0o700, parents=True, exist_ok=True)

    def kept_secret(self) -> str:
        """The secret key in the data folder, which is made on first use."""
        path = self.data / "secret_key"
        path.touch(0o600)
        if not path.read_text():
            path.write_text(secrets.token_hex(32))
        return path.read_text()
