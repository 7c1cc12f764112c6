"""What the user chose: from the environment first, then from the Settings screen's file."""

import os
import re
import tempfile
from pathlib import Path
from typing import Annotated, Literal, TypeVar, get_args
from urllib.parse import urlsplit

import platformdirs
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    SecretStr,
    field_validator,
)

from .errors import validating

Role = Literal["writer", "critic", "reviser"]
Dialect = Literal["auto", "american", "british", "australian", "canadian", "indian"]
ROLES: tuple[Role, ...] = get_args(Role)

OPENAI_URL = "https://api.openai.com/v1"
PRESETS = {
    "OpenAI": OPENAI_URL,
    "Anthropic": "https://api.anthropic.com/v1",
    "Gemini": "https://generativelanguage.googleapis.com/v1beta/openai",
    "Ollama": "http://localhost:11434/v1",
    "LM Studio": "http://localhost:1234/v1",
    "OpenRouter": "https://openrouter.ai/api/v1",
    "Azure": "https://YOUR-RESOURCE.openai.azure.com/openai/v1",
}
#: "builtin" means the first, or the second while only that one has been downloaded.
NEWEST, EARLIER = "builtin-granite", "builtin-smollm2"
BUILTIN = {
    **dict.fromkeys(["builtin", NEWEST], "ibm-granite/granite-3.3-2b-instruct"),
    EARLIER: "HuggingFaceTB/SmolLM2-1.7B-Instruct",
    "builtin-135m": "HuggingFaceTB/SmolLM2-135M-Instruct",
}


def _web_address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("write an address such as http://localhost:11434/v1")
    if parts.username or parts.query:
        raise ValueError("leave keys and passwords out of the address")
    return url.rstrip("/").removesuffix("/chat/completions")


def _fits_a_header(key: SecretStr) -> SecretStr:
    text = key.get_secret_value().strip()
    if not (text.isascii() and text.isprintable()):
        raise ValueError("the key holds a character that no key has; copy it again")
    return SecretStr(text)


Address = Annotated[str, AfterValidator(_web_address)]
Key = Annotated[
    SecretStr,
    AfterValidator(_fits_a_header),
    PlainSerializer(SecretStr.get_secret_value, when_used="json"),
]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    name: str = Field("builtin", min_length=1)
    base_url: Address = OPENAI_URL
    api_key: Key = SecretStr("")
    temperature: float | None = Field(None, ge=0, le=2)
    #: A small model gets one sentence at a time and is never asked to score or plan.
    size: Literal["auto", "small", "capable"] = "auto"
    #: Tokens that one request and its reply may fill. Longer drafts are read in sections.
    context: int | None = Field(None, ge=2048)
    #: Seconds of silence after which a request is given up.
    timeout: float | None = Field(None, gt=0)

    @field_validator("name")
    @classmethod
    def _fold_keywords(cls, name: str) -> str:
        return name.lower() if name.lower() in ("none", *BUILTIN) else name

    @property
    def kind(self) -> Literal["none", "builtin", "gguf", "endpoint"]:
        if self.name == "none":
            return "none"
        if self.name in BUILTIN:
            return "builtin"
        if self.name.startswith("hf:"):
            return "gguf"
        if not self.name.lower().endswith(".gguf"):
            return "endpoint"
        # llama.cpp's own server names its models by file, so the name alone does not settle it.
        here = self.base_url == OPENAI_URL or Path(self.name).expanduser().is_file()
        return "gguf" if here else "endpoint"

    @property
    def key(self) -> str:
        """OPENAI_API_KEY goes to OpenAI and nowhere else."""
        inherited = os.environ.get("OPENAI_API_KEY", "") if self.base_url == OPENAI_URL else ""
        return self.api_key.get_secret_value() or inherited.strip()

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).hostname or ""

    @property
    def is_ollama(self) -> bool:
        """By its port. As installed, it has a context of 4,096 and takes one request at a time."""
        return self.kind == "endpoint" and urlsplit(self.base_url).port == 11434

    @property
    def leaves_machine(self) -> bool:
        return self.kind == "endpoint" and self.host not in ("localhost", "127.0.0.1", "::1")

    @property
    def source(self) -> str:
        """The repository of a built-in model, and the name of any other."""
        if self.name == "builtin" and not builtin_file(NEWEST).exists():
            return BUILTIN[EARLIER if builtin_file(EARLIER).exists() else NEWEST]
        return BUILTIN.get(self.name, self.name)

    @property
    def label(self) -> str:
        if self.kind == "builtin":
            return _label(self.source)
        return Path(self.name).name if self.kind == "gguf" else self.name

    @property
    def whereabouts(self) -> str:
        """Which model reads the text, and where."""
        if self.kind == "none":
            return "No model: rules only. Your text stays on this machine."
        if self.leaves_machine:
            return f"{self.label} at {self.host}. Your text leaves this machine."
        if self.kind == "endpoint":
            return f"{self.label}, through a server on this machine."
        return f"{self.label}. Your text stays on this machine."


class WebSearch(BaseModel):
    """Tavily, or a server that speaks its API."""

    model_config = ConfigDict(frozen=True)

    url: Address = "https://api.tavily.com"
    api_key: Key = SecretStr("")


_Keyed = TypeVar("_Keyed", Model, WebSearch)


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True)

    model: Model = Model()
    roles: dict[Role, Model] = {}
    dialect: Dialect = "auto"
    search: WebSearch = WebSearch()
    #: How decisions are signed; the login name when empty.
    author: str = ""

    def model_for(self, role: Role) -> Model:
        return self.roles.get(role, self.model)

    def masked(self) -> "Settings":
        """Return a copy with stars for each key that is set."""

        def mask(holder: _Keyed) -> _Keyed:
            return holder.model_copy(update={"api_key": SecretStr(str(holder.api_key))})

        roles = {role: mask(model) for role, model in self.roles.items()}
        fields = {"model": mask(self.model), "roles": roles, "search": mask(self.search)}
        return self.model_copy(update=fields)

    @property
    def whereabouts(self) -> str:
        told = {role: self.model_for(role).whereabouts for role in ROLES}
        if len(set(told.values())) == 1:
            return told["critic"]
        return " ".join(f"{role.capitalize()}: {where}" for role, where in told.items())


def default_home() -> Path:
    return Path(_env("HOME") or platformdirs.user_data_dir("stet", appauthor=False)).expanduser()


def models_folder() -> Path:
    chosen = _env("MODELS_DIR") or platformdirs.user_cache_dir("stet", appauthor=False)
    return Path(chosen).expanduser()


def builtin_file(name: str) -> Path:
    return models_folder() / f"{_label(BUILTIN[name])}.gguf"


def _label(repository: str) -> str:
    name = repository.split("/")[1].rpartition("-")[0]
    return name[0].upper() + name[1:]


def saved_settings(home: Path) -> Settings:
    path = home / "settings.json"
    with validating(str(path)):
        return Settings.model_validate_json(path.read_bytes()) if path.exists() else Settings()


def save_settings(home: Path, settings: Settings) -> None:
    """Save the settings in a file that only its owner can ever read, for it holds keys."""
    with tempfile.TemporaryDirectory(dir=home) as folder:
        (file := Path(folder, "settings.json")).touch(0o600)
        file.write_text(settings.model_dump_json(indent=2), "utf-8")
        file.replace(home / file.name)


def model_from_environment() -> bool:
    return bool(_env("MODEL"))


def database_url() -> str:
    return _env("DATABASE_URL")


def allow_no_sign_in() -> bool:
    return _env("ALLOW_NO_SIGN_IN").lower() in ("1", "true", "yes")


def listed(name: str, email: str) -> bool | None:
    """Whether a STET_ variable names this address or its @domain; None if it is not set."""
    entries = set(re.findall(r"[^\s,;]+", _env(name).lower()))
    return bool(entries & {email, "@" + email.rpartition("@")[2]}) if entries else None


def load_settings(home: Path) -> Settings:
    return with_environment(saved_settings(home))


def with_environment(saved: Settings) -> Settings:
    url = _env("SEARCH_URL") or saved.search.url
    key = saved.search.api_key if url.rstrip("/") == saved.search.url else ""
    with validating("A STET_ environment variable"):
        model = _overridden(Model() if model_from_environment() else saved.model, "")
        roles = {} if model_from_environment() else dict(saved.roles)
        for role in ROLES:
            roles[role] = _overridden(roles.get(role, model), f"{role.upper()}_")
        return Settings.model_validate(
            saved.model_dump()
            | {
                "model": model,
                "roles": {role: own for role, own in roles.items() if own != model},
                "search": {"url": url, "api_key": _env("SEARCH_KEY") or key},
                "dialect": _env("DIALECT").lower() or saved.dialect,
                "author": _env("USER") or saved.author,
            }
        )


def _overridden(model: Model, prefix: str) -> Model:
    names = {"name": "MODEL", "size": "MODEL_SIZE"}
    given = {field: _env(prefix + names.get(field, field.upper())) for field in Model.model_fields}
    fields = model.model_dump()
    if given["base_url"] and given["base_url"].rstrip("/") != model.base_url:
        del fields["api_key"]  # a key never follows a change of address
    return Model.model_validate(fields | {name: value for name, value in given.items() if value})


def _env(name: str) -> str:
    return os.environ.get(f"STET_{name}", "").strip()
