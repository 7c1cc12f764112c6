"""Refusing requests that another web site made, and letting pages load only from this server."""

from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from core.settings import allow_no_sign_in
from core.sign_in import is_loopback

from .access import needs_sign_in
from .health import HEALTH

REFUSED = "Requests from other sites, and from other machines with no sign-in, are refused."
POLICY = (
    "default-src 'self' data: blob: 'unsafe-inline' 'wasm-unsafe-eval'; "
    "object-src 'none'; frame-ancestors 'self'"
)


class Guard:
    """Streamlit checks Host only for its socket, and asks the internet about a foreign Origin."""

    def __init__(self, app: ASGIApp) -> None:
        self._any_host = app
        self._app = TrustedHostMiddleware(app, st.get_option("server.allowedHosts") or None)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Security-Policy"] = POLICY
                MutableHeaders(scope=message)["Referrer-Policy"] = "same-origin"
            await send(message)

        if scope["type"] == "lifespan" or scope["path"] == HEALTH.path:  # asked by any name
            await self._any_host(scope, receive, send)
        elif _same_origin(Headers(scope=scope)) and _may_connect(scope):
            await self._app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await PlainTextResponse(REFUSED, 403)(scope, receive, send)


def _may_connect(scope: Scope) -> bool:
    """Whether this client may connect.

    Another server, or a proxy, can reach further than Streamlit's own settings say.
    """
    client = scope.get("client")
    return needs_sign_in() or allow_no_sign_in() or not client or is_loopback(client[0])


def _same_origin(headers: Headers) -> bool:
    return "origin" not in headers or urlsplit(headers["origin"]).netloc == headers.get("host")
