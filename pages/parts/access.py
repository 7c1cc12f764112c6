"""Programs import these from here. They are in `pages.server.access`."""

from ..server.access import NEEDED as NEEDED
from ..server.access import check_server as check_server
from ..server.access import needs_sign_in as needs_sign_in
