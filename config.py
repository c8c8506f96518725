"""Every setting, once. Each is read from the environment as RAVINE_<NAME>."""

from pathlib import Path
from urllib.parse import quote, urlsplit

from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="RAVINE_", env_ignore_empty=True)

    data_dir: Path = Field(default_factory=lambda: user_data_path("ravine", appauthor=False))
    database_url: str | None = None
    public_url: str | None = None
    public_pages: bool = True
    families_dir: Path | None = None
    access_log: bool = False
    proxies: int = Field(default=0, ge=0)

    @field_validator("data_dir", "families_dir")
    @classmethod
    def _absolute(cls, folder: Path | None) -> Path | None:
        return folder and folder.expanduser().absolute()

    @field_validator("public_url")
    @classmethod
    def _origin(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.netloc or parts.path.strip("/"):
            raise ValueError("must be an address with no path, like https://ravine.example.edu")
        return f"{parts.scheme}://{parts.netloc}"

    @property
    def database(self) -> str:
        return self.database_url or f"sqlite:///{quote(str(self.data_dir / 'ravine.sqlite3'))}"
