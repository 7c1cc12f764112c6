"""Saying why a sign-in failed. Streamlit would show a bare error, or the same page again."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

PARAMETER = "sign_in"
#: Only these words are shown, and never the provider's, since anyone can write them into a link.
CAUSES = {
    "unreachable": "The sign-in provider could not be reached. Try again, or tell Stet's admin.",
    "refused": "The provider refused the sign-in, or it was cancelled there.",
    "failing": "The sign-in provider reported a fault. Try again, or tell Stet's admin.",
    "incomplete": "The sign-in took too long, or the provider's answer could not be confirmed. "
    "Try again. If it keeps happening, Stet's log has the cause for its admin.",
}
_USER_COOKIE = "_streamlit_user="


class SignInFailures:
    """It goes outside `Returning`, whose address it adds to."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] not in ("/auth/login", "/oauth2callback"):
            await self._app(scope, receive, send)
            return
        answer: list[Message] = []

        async def hold(message: Message) -> None:
            answer.append(message)

        await self._app(scope, receive, hold)
        headers = MutableHeaders(scope=answer[0])
        if scope["path"] == "/auth/login" and answer[0]["status"] == 400:
            await RedirectResponse(f"/?{PARAMETER}=unreachable", 302)(scope, receive, send)
            return
        if scope["path"] == "/oauth2callback" and "location" in headers and not _signs_in(headers):
            error = HTTPConnection(scope).query_params.get("error")
            cause = "refused" if error == "access_denied" else "failing" if error else "incomplete"
            joint = "&" if "?" in headers["location"] else "?"
            headers["location"] += f"{joint}{PARAMETER}={cause}"
        for message in answer:
            await send(message)


def _signs_in(response: Headers) -> bool:
    cookies = response.getlist("set-cookie")
    return any(c.startswith(_USER_COOKIE) and "Max-Age=0" not in c for c in cookies)
