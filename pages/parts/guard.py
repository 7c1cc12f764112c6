"""Refusing requests that another web site made, and letting pages load only from this server."""

from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

POLICY = (
    "default-src 'self' data: blob: 'unsafe-inline' 'wasm-unsafe-eval'; "
    "object-src 'none'; frame-ancestors 'self'"
)


class Guard:
    """Streamlit checks Host only for its socket, and asks the internet about a foreign Origin."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = TrustedHostMiddleware(app, st.get_option("server.allowedHosts") or None)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Security-Policy"] = POLICY
            await send(message)

        if scope["type"] == "lifespan" or _same_origin(Headers(scope=scope)):
            await self._app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await PlainTextResponse("Requests from other sites are refused.", 403)(
                scope, receive, send
            )


def _same_origin(headers: Headers) -> bool:
    return "origin" not in headers or urlsplit(headers["origin"]).netloc == headers.get("host")
