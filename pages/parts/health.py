"""Programs import these from here. They are in `pages.server.health`."""

from ..server.health import HEALTH as HEALTH
