"""Starting the app."""

import os
import socket
import sys
import threading
import time
import webbrowser
from pathlib import Path

from streamlit import config, runtime
from streamlit.web import cli

from .errors import InputError

APP = Path(__file__).parent.parent / "app.py"


def launch(
    port: int | None, *, browser: bool, host: str | None = None, allow_no_sign_in: bool = False
) -> None:
    """Start the app. With no port, Streamlit takes the first free one from 8501."""
    # Otherwise Streamlit lays a tip for its own developers over the Revise button.
    flags = ["--server.headless=true"]
    if port is not None:
        if _answers(port):
            raise InputError(f"Port {port} is in use. Choose another with --port.")
        flags.append(f"--server.port={port}")
    if host:
        flags.append(f"--server.address={host}")
    if allow_no_sign_in:
        os.environ["STET_ALLOW_NO_SIGN_IN"] = "1"
    if browser:
        threading.Thread(target=_open_browser, daemon=True).start()
    sys.argv = ["streamlit", "run", str(APP), *flags]
    cli.main()


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _open_browser() -> None:
    """Open the app in a browser, once it answers.

    Streamlit opens none for an `st.App`. Its port is settled by the time it has a runtime.
    """
    while not (runtime.exists() and _answers(port := config.get_option("server.port"))):
        time.sleep(0.1)
    webbrowser.open(f"http://127.0.0.1:{port}")
