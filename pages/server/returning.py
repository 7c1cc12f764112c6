"""Coming back from sign-in to the page that asked for it. Streamlit would land on the Inbox."""

from urllib.parse import quote, unquote, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..parts.page import SCREENS

COOKIE = "stet_return_to"


class Returning:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_returning(message: Message) -> None:
            if message["type"] == "http.response.start":
                _amend(HTTPConnection(scope), MutableHeaders(scope=message))
            await send(message)

        involved = scope.get("path") in ("/auth/login", "/oauth2callback")
        await self._app(scope, receive, send_returning if involved else send)


def _amend(request: HTTPConnection, response: MutableHeaders) -> None:
    page, seconds = "", 0
    if request.url.path == "/auth/login":
        page, seconds = _screen(request.headers.get("referer", "")), 900
    elif "location" in response:
        response["location"] = _screen(unquote(request.cookies.get(COOKIE, "")))
    cookie = f"{COOKIE}={quote(page, safe='')}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Lax"
    response.append("set-cookie", cookie)


def _screen(url: str) -> str:
    """Only ever one of this app's own."""
    parts = urlsplit(url)
    if parts.path.removeprefix("/") not in SCREENS.keys() - {"inbox"}:
        return "/"
    return f"/{parts.path.removeprefix('/')}?{quote(parts.query, safe='=&%')}".removesuffix("?")
