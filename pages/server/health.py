"""The address that a load balancer or a monitor asks."""

from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.routing import Route

from core.errors import StetError

from .lifecycle import library


def _health(_: Request) -> PlainTextResponse:
    """Answer whether the database works. Anyone may ask, so it gives no cause."""
    try:
        library().check_health()
    except StetError:
        return PlainTextResponse("The database cannot be used.", 503)
    return PlainTextResponse("ok")


HEALTH = Route("/health", _health)
