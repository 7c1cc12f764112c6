"""Whom the app lets in, and where it may listen."""

import hashlib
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
    if why := lapsed(workspace, claims):
        raise AccessError(f"{why} Sign in again: nothing that you did is lost.")
    email = str(claims.get("email") or "").strip().lower()
    if "@" not in email:
        raise AccessError("Stet knows people by email address, and your account gave none.")
    if str(claims.get("email_verified")).lower() == "false":
        raise AccessError(f"{email} is not verified. Verify it with your provider, then sign in.")
    if not workspace.team.lets_in(email):
        raise AccessError(f"{email} is not among those who may use this Stet. Ask its admin.")
    return workspace.signed_in(email, admin=bool(listed("ADMINS", email)))


def lapsed(workspace: "Workspace", claims: Mapping[str, Any]) -> str:
    """Say why the sign-in no longer counts; empty while it does."""
    # Streamlit's cookie lasts thirty days, whatever the provider said.
    expiry = claims.get("exp")
    if not isinstance(expiry, int | float) or expiry <= time.time():
        return "Your sign-in has expired."
    return "You signed out in another tab." if signed_out(workspace, claims) else ""


def signed_out(workspace: "Workspace", claims: Mapping[str, Any]) -> bool:
    return _token(claims) in workspace.team.sign_outs


def sign_out(workspace: "Workspace", claims: Mapping[str, Any]) -> None:
    """End this sign-in in every tab that shares it. Other browsers have their own."""
    if not lapsed(workspace, claims):
        workspace.team.sign_outs.add(_token(claims), claims["exp"])


def _token(claims: Mapping[str, Any]) -> str:
    told_apart = [claims.get(name) for name in ("iss", "sub", "email", "iat", "exp", "nonce")]
    return hashlib.sha256(repr(told_apart).encode()).hexdigest()


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        address = ip_address(host.strip("[]"))
        return (getattr(address, "ipv4_mapped", None) or address).is_loopback
    return host.lower() == "localhost"


def check_private(address: str, hosts: Sequence[str]) -> None:
    """Refuse to serve other machines with no sign-in.

    A public name among `hosts` means that a proxy is passing people on.
    """
    public = [host or "every address" for host in (address, *hosts) if not is_loopback(host)]
    if public and not allow_no_sign_in():
        raise InputError(
            f"Stet will not serve {public[0]} without sign-in: anyone who reached it could read "
            "every session and use your keys. Set up sign-in (docs/deployment.md), or accept "
            "that with: stet serve --allow-no-sign-in"
        )
