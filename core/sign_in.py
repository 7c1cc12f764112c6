"""Whom the app lets in, and where it may listen."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any

from .errors import AccessError, InputError
from .settings import allow_no_sign_in, listed

if TYPE_CHECKING:
    from .workspace import Workspace


def admitted(workspace: "Workspace", claims: Mapping[str, Any]) -> "Workspace":
    """The workspace of the person that these claims, from an ID token, stand for."""
    if not claims.get("is_logged_in"):
        raise AccessError("Sign in to see your sessions.")
    # Streamlit's cookie lasts thirty days, whatever the provider said.
    expiry = claims.get("exp")
    if not isinstance(expiry, int | float) or expiry <= time.time():
        raise AccessError("Your sign-in has expired. Sign in again: nothing that you did is lost.")
    email = str(claims.get("email") or "").strip().lower()
    if "@" not in email:
        raise AccessError("Stet knows people by email address, and your account gave none.")
    if str(claims.get("email_verified")).lower() == "false":
        raise AccessError(f"{email} is not verified. Verify it with your provider, then sign in.")
    admin = bool(listed("ADMINS", email))
    if not admin and listed("ALLOWED", email) is False:
        raise AccessError(f"{email} is not among those who may use this Stet. Ask its admin.")
    return workspace.signed_in(email, admin=admin)


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        address = ip_address(host.strip("[]"))
        return (getattr(address, "ipv4_mapped", None) or address).is_loopback
    return host.lower() == "localhost"


def check_private(address: str, hosts: Sequence[str]) -> None:
    """With no sign-in. A public name among `hosts` means that a proxy is passing people on."""
    public = [host or "every address" for host in (address, *hosts) if not is_loopback(host)]
    if public and not allow_no_sign_in():
        raise InputError(
            f"Stet will not serve {public[0]} without sign-in: anyone who reached it could read "
            "every session and use your keys. Set up sign-in (docs/deployment.md), or accept "
            "that with: stet serve --allow-no-sign-in"
        )
