"""How Streamlit is set up to let people in."""

import os
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st
from streamlit import config

from core.errors import InputError
from core.sign_in import check_private, is_loopback

NEEDED = ("redirect_uri", "cookie_secret", "client_id", "client_secret", "server_metadata_url")


@cache
def needs_sign_in() -> bool:
    """Whether sign-in is set up.

    Settled once, so that losing the secrets file cannot open a running server to everyone.
    """
    if st.secrets.load_if_toml_exists():
        return "auth" in st.secrets
    # Streamlit reports a broken file as it does a missing one.
    for file in st.get_option("secrets.files"):
        if Path(file).is_file():
            raise InputError(f"{file} is not valid TOML in UTF-8 without a byte-order mark.")
    return False


def check_server() -> None:
    """Refuse an unsafe set-up, and answer to the name that people will come by."""
    address, hosts = st.get_option("server.address") or "", st.get_option("server.allowedHosts")
    if needs_sign_in():
        if missing := [key for key in NEEDED if not st.secrets["auth"].get(key)]:
            raise InputError(f"The [auth] section of secrets.toml lacks {', '.join(missing)}.")
        public = urlsplit(st.secrets["auth"]["redirect_uri"])
        hosts = hosts and [*hosts, public.hostname or ""]
        os.environ.setdefault("STET_URL", f"{public.scheme}://{public.netloc}")  # for emails
    else:
        check_private(address, hosts)
        if not is_loopback(address) and all(map(is_loopback, hosts)):
            hosts = []
    config.set_option("server.allowedHosts", hosts)
