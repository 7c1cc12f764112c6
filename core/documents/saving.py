"""Writing a file whole or not at all."""

import os
import shutil
import tempfile
from pathlib import Path

from ..errors import InputError


def save(path: Path, data: bytes) -> None:
    """Write a file, replacing any old one only once the new one is safely on the disk."""
    target = path.resolve()
    try:
        if target.exists() and not target.is_file():  # a pipe or a device; a folder will refuse
            target.write_bytes(data)
            return
        with tempfile.TemporaryDirectory(prefix=".stet-", dir=target.parent) as folder:
            with (new := Path(folder, "new")).open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                target.open("ab").close()  # one that is read-only is not to be replaced
                shutil.copymode(target, new)
            new.replace(target)
    except OSError as error:
        raise InputError(
            f"{path} cannot be written: {error.strerror}. Nothing there was changed."
        ) from None
