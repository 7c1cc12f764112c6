"""Bundling the desk's TypeScript. It imports nothing of Stet's, because the build hook runs it."""

import os
import subprocess
from hashlib import blake2s
from importlib.metadata import files
from pathlib import Path

FOLDER = Path(__file__).parent
BUILT = FOLDER / "dist"


def bundle() -> Path:
    """Return the bundle of today's sources, and build it first if there is none.

    Its name changes with the sources, so no browser runs a cached old copy.
    """
    target = BUILT / f"desk-{_digest()}.js"
    if not target.exists():
        _build(target)
    return target


def _digest() -> str:
    sources = (*FOLDER.rglob("*.ts"), *FOLDER.rglob("*.tsx"), *FOLDER.glob("deno.*"))
    names = sorted(file.relative_to(FOLDER).as_posix() for file in sources)
    code = (f"{name}\0".encode() + (FOLDER / name).read_bytes() for name in names)
    return blake2s(b"\0".join(code), digest_size=6).hexdigest()


def _deno() -> Path:
    """Return the program that the `deno` package installed.

    The package's own `find_deno_bin` looks beside Python, where pip's builds do not put it.
    """
    installed = files("deno") or ()
    return next(Path(file.locate()) for file in installed if file.name in ("deno", "deno.exe"))


def _build(target: Path) -> None:
    BUILT.mkdir(exist_ok=True)
    partial = BUILT / f"partial-{os.getpid()}.js"
    flags = ["--quiet", "--frozen", "--minify", "--platform=browser", f"--output={partial}"]
    subprocess.run([_deno(), "bundle", *flags, "main.tsx"], cwd=FOLDER, check=True)
    for old in set(BUILT.glob("desk-*.js")) - {target}:
        old.unlink(missing_ok=True)
    partial.replace(target)
