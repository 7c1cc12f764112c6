"""Serving the desk's JavaScript."""

from hashlib import blake2s

from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from .page import HERE

FOLDER = HERE / "desk"
_CODE = b"".join(file.read_bytes() for file in sorted(FOLDER.glob("*.js")))
# The address changes with the code, so that no browser runs a cached old copy.
ADDRESS = f"/desk/{blake2s(_CODE, digest_size=6).hexdigest()}"
DESK_FILES = Mount(ADDRESS, StaticFiles(directory=FOLDER))
