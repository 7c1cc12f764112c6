"""Programs import these from here. They are in `pages.server.returning`."""

from ..server.returning import COOKIE as COOKIE
from ..server.returning import Returning as Returning
