"""Run Stet beside its baselines, and print each figure with its target.

    python -m benchmarks --data DIR [NAME ...]

A benchmark is a module of this package with `run(data)`.
"""

import argparse
import os
import platform
import subprocess
import sys
from importlib import import_module
from pathlib import Path

#: Those that run the built-in model come last, for they take the longest.
NAMES = (
    "diff",
    "tokens",
    "history",
    "inbox",
    "start",
    "sound_text",
    "rules",
    "consistency",
    "length",
    "round_trip",
    "returning",
    "desk",
    "syncing",
    "load",
    "chaos",
    "promise",
    "revising",
    "rereading",
    "copy_editing",
    "fidelity",
    "quality",
    "judgement",
    "fit",
)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True, help="the folder of texts")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(NAMES)}")
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in NAMES]:
        parser.error(f"there is no benchmark named {unknown[0]}; choose from {', '.join(NAMES)}")
    if not args.data.is_dir():
        parser.error(f"{args.data} is not a folder")
    if len(args.names) == 1:
        benchmark = import_module(f"{__package__}.{args.names[0]}")
        print(f"## {args.names[0]}\n\n{(benchmark.__doc__ or '').strip()}\n", flush=True)
        benchmark.run(args.data)
        return
    print(f"{platform.platform()}, {os.cpu_count()} threads\n", flush=True)
    # A process each, so that none inherits another's settings, warm caches or failure.
    command = [sys.executable, "-m", __package__, "--data", args.data]
    failed = [name for name in args.names or NAMES if subprocess.call([*command, name])]
    if failed:
        sys.exit(f"These did not run to the end: {', '.join(failed)}")


if __name__ == "__main__":
    main()
