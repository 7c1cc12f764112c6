"""The child process that fetches, converts and serves one local model.

It takes one line of JSON on standard input and reports in lines of JSON on standard output.
"""

import json
import os
import shutil
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from filelock import FileLock

from ..errors import ModelError
from .convert import FILES, convert, shards

Report = Callable[..., None]


def main() -> None:
    order = json.loads(sys.stdin.readline())
    # Native code writes to standard output too, so reports go through a private copy of it.
    channel = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)

    def report(**fields: Any) -> None:
        print(json.dumps(fields), file=channel, flush=True)

    try:
        llama = _import_runtime()
        # Only now: on Windows, a thread that waits on standard input can stall a library's loading.
        threading.Thread(target=_die_with_parent, daemon=True).start()
        path = Path(order["path"])
        if not path.is_file():
            _fetch(order["source"], path, order["label"], report)
        report(progress=[f"Loading {order['label']}", 0, 0])
        server = _start(llama, path, order["context"], order["key"], small=order["small"])
    except ModelError as error:
        report(error=str(error))
    except OSError as error:
        report(error=f"{order['label']} could not be prepared: {error}. Free some disk space?")
    else:
        report(url=server.listening_address)
        threading.Event().wait()


def _die_with_parent() -> None:
    while os.read(0, 1):
        pass
    os._exit(0)


def _import_runtime() -> Any:
    try:
        import xllamacpp
    except ImportError as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "xllamacpp":
            raise ModelError(
                "The local model runtime has no build for this machine. "
                "Choose a hosted model, Ollama or no model in Settings."
            ) from None
        fix = " Install libgomp1 (Debian, Ubuntu) or libgomp (Fedora)."
        failure = f"The local model runtime cannot start: {error}."
        raise ModelError(failure + fix if "gomp" in str(error) else failure) from None
    return xllamacpp


def _fetch(source: str, path: Path, label: str, report: Report) -> None:
    """Download a model, and convert it if need be.

    The file appears under its name only when whole, so an interruption does no harm.
    """
    is_gguf = source.lower().endswith(".gguf")
    if is_gguf and not source.startswith("hf:"):
        raise ModelError(f"There is no model file at {path}. Check the path in Settings.")
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_suffix(".partial")
    with FileLock(path.with_suffix(".lock")):
        if path.is_file():
            return
        report(progress=[f"Downloading {label}", 0, 0])  # the first bytes can take a minute
        for leftover in scratch.rglob("*.incomplete"):
            leftover.unlink()
        if is_gguf:
            parts = source.removeprefix("hf:").split("/")
            made = _download("/".join(parts[:2]), "/".join(parts[2:]), scratch, label, report)
        else:
            for name in (*FILES[:3], *shards(source)):
                _download(source, name, scratch, label, report)
            made = scratch / "model.gguf"
            convert(scratch, made, lambda *done: report(progress=[f"Converting {label}", *done]))
        made.replace(path)
        shutil.rmtree(scratch)


def _download(repository: str, name: str, folder: Path, label: str, report: Report) -> Path:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Progress(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            kwargs.update(disable=False, mininterval=0.3)
            super().__init__(*args, **kwargs)

        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            if (total := self.total or 0) > 1e7:
                amount = f"{self.n / 1e9:.1f} of {total / 1e9:.1f} GB"
                report(progress=[f"Downloading {label}: {amount}", self.n, total])

    try:
        return Path(hf_hub_download(repository, name, local_dir=folder, tqdm_class=Progress))
    except Exception as error:
        raise ModelError(
            f"{label} could not be downloaded from Hugging Face ({type(error).__name__}). "
            "Check its name, the network and the free disk space, then try again."
        ) from None


def _start(llama: Any, path: Path, context: int, key: str, *, small: bool) -> Any:
    # Left at its defaults, llama.cpp puts as many layers as fit on any GPU that it finds.
    params = llama.CommonParams()
    params.model.path = str(path)
    params.hostnames = ["127.0.0.1"]
    params.port = 0
    params.api_keys = [key]  # the server answers any Origin, so a web page could use it otherwise
    params.ui = False
    params.n_ctx = context
    params.n_parallel = 1
    params.cache_ram_mib = 1024  # keeps each prompt's examples warm while another prompt runs
    if small:
        _guess_copies(llama, params)
        if not _has_gpu(llama):  # for a few tokens at a time, the CPU's plain attention is faster
            params.flash_attn_type = llama.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
    try:
        return llama.Server(params)
    except RuntimeError:
        raise ModelError(
            f"{path} could not be loaded. It may be damaged, or too large for this machine."
        ) from None


def _has_gpu(llama: Any) -> bool:
    return any(device["type"].name.endswith("GPU") for device in llama.get_device_info())


def _guess_copies(llama: Any, params: Any) -> None:
    """Have the server guess tokens from the prompt and verify them: a small model mostly retypes.

    With the token before them, three guesses fill one of the CPU kernels' batches of four. A
    token that was verified this way comes with no probabilities.
    """
    params.speculative.types = [llama.common_speculative_type.COMMON_SPECULATIVE_TYPE_NGRAM_SIMPLE]
    params.speculative.ngram_simple.size_n = 2
    params.speculative.ngram_simple.size_m = 3


if __name__ == "__main__":
    main()
