"""A casino whose pages report their own errors, since WebDriver tells of none."""

from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import FileResponse, Response

from tests.support.browser.live_casino import LiveCasino

_ROUTE = "/watcher.js"
_FIRST_IN_HEAD = f'<head><script src="{_ROUTE}"></script>'.encode()


class WatchedCasino(LiveCasino):
    def __init__(self, directory):
        super().__init__(directory)
        self.faults = []

    def served(self):
        async def watched_app(scope, receive, send):
            if scope["type"] != "http":
                await self.app(scope, receive, send)
            elif scope["path"] == _ROUTE:
                response = await self._for_watcher(Request(scope, receive))
                await response(scope, receive, send)
            else:
                del MutableHeaders(scope=scope)["accept-encoding"]
                await self.app(scope, receive, lambda message: send(_with_watcher(message)))

        return watched_app

    async def _for_watcher(self, request):
        if request.method == "GET":
            return FileResponse(Path(__file__).with_name("watcher.js"))
        self.faults.append((await request.body()).decode())
        return Response()


def _with_watcher(message):
    if "headers" in message:
        del MutableHeaders(scope=message)["content-length"]
    elif message.get("body", b"").startswith(b"<!doctype html>"):
        message["body"] = message["body"].replace(b"<head>", _FIRST_IN_HEAD, 1)
    return message
