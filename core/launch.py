"""Starting the app."""

import os
import socket
import sys
from pathlib import Path

from streamlit.web import cli

from .errors import InputError

APP = Path(__file__).parent.parent / "app.py"


def launch(
    port: int | None, *, browser: bool, host: str | None = None, allow_no_sign_in: bool = False
) -> None:
    """With no port, Streamlit takes the first free one from 8501."""
    flags = ["--server.showEmailPrompt=false", f"--server.headless={not browser}"]
    if port is not None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                raise InputError(f"Port {port} is in use. Choose another with --port.")
        flags.append(f"--server.port={port}")
    if host:
        flags.append(f"--server.address={host}")
    if allow_no_sign_in:
        os.environ["STET_ALLOW_NO_SIGN_IN"] = "1"
    sys.argv = ["streamlit", "run", str(APP), *flags]
    cli.main()
