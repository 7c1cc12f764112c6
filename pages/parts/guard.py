"""Programs import these from here. They are in `pages.server.guard`."""

from ..server.guard import POLICY as POLICY
from ..server.guard import REFUSED as REFUSED
from ..server.guard import Guard as Guard
