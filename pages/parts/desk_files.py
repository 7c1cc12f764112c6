"""Serving the desk's bundle."""

from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from ..desk.bundle import bundle

_BUNDLE = bundle()
ADDRESS = f"/desk/{_BUNDLE.name}"
DESK_FILES = Mount("/desk", StaticFiles(directory=_BUNDLE.parent))
