"""Where a local model's weights live, and what is known of them before they are loaded."""

from pathlib import Path

from ..settings import BUILTIN, EARLIER, NEWEST, Model, models_folder

#: A GGUF file below this many bytes is treated as a small model unless the user says otherwise.
SMALL_FILE = 2_000_000_000
DOWNLOAD_SIZES = {
    **dict.fromkeys(["builtin", NEWEST], "5.1 GB"),
    EARLIER: "3.4 GB",
    "builtin-135m": "0.3 GB",
}


def weights_path(model: Model) -> Path:
    if model.name in BUILTIN:
        return models_folder() / f"{model.label}.gguf"
    if model.name.startswith("hf:"):
        return models_folder().joinpath("hf", *model.name.removeprefix("hf:").split("/"))
    return Path(model.name).expanduser()


def is_small(model: Model) -> bool:
    if model.size != "auto":
        return model.size == "small"
    if model.kind == "gguf" and not model.name.startswith("hf:"):
        path = weights_path(model)
        return path.is_file() and path.stat().st_size < SMALL_FILE
    return model.kind == "builtin"


def is_judge(model: Model) -> bool:
    """Whether its answers to closed questions can be relied on. SmolLM2's are close to chance."""
    return "smollm2" not in model.label.lower()


def pending_download(model: Model) -> str | None:
    """Say what the first use of `model` will fetch, if anything."""
    if model.kind == "builtin" and not weights_path(model).exists():
        size = DOWNLOAD_SIZES[model.name]
        return f"The first use downloads {model.label} ({size}) from Hugging Face, once."
    return None
