"""What every request passes through, whether it is for Streamlit or for a route of ours."""

from typing import Any
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEADERS = {
    "X-Frame-Options": "SAMEORIGIN",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class SameOriginOnly:
    """Refuses changes and sockets that come from another site's page.

    Streamlit checks none of our routes. For its socket it trusts any port of this machine, and
    asks an outside service for the public address before it refuses anyone.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if scope["type"] == "lifespan" or _is_allowed(scope):
            await self.app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            refusal = JSONResponse({"error": "Requests from other sites are refused."}, 403)
            await refusal(scope, receive, send)


def _is_allowed(scope: Scope) -> bool:
    headers = Headers(scope=scope)
    if scope.get("method") in ("GET", "HEAD") and "/_stcore/" not in scope["path"]:
        return True
    if "origin" not in headers:  # not a browser, or a plain link
        return headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    try:
        return urlsplit(headers["origin"]).netloc == headers.get("host")
    except ValueError:
        return False


class BoardFiles(StaticFiles):
    """Checked with the server on each load, so that an upgrade never meets an old script."""

    def file_response(self, *args: Any, **options: Any) -> Response:
        response = super().file_response(*args, **options)
        response.headers["Cache-Control"] = "no-cache"
        if response.headers.get("content-type", "").startswith("text/plain"):
            response.headers["Content-Type"] = "text/javascript"  # Windows may map .js to text
        return response
