"""Lets Selenium drive Firefox without geckodriver, which Debian does not package.

Firefox has WebDriver's commands built in. It takes them as JSON on a socket instead of over HTTP:
https://firefox-source-docs.mozilla.org/testing/marionette/Protocol.html
"""

import json
import socket
from itertools import count

from selenium.webdriver.remote.command import Command

_COMMANDS = {
    Command.NEW_SESSION: "NewSession",
    Command.GET: "Navigate",
    Command.GET_CURRENT_URL: "GetCurrentURL",
    Command.REFRESH: "Refresh",
    Command.SET_WINDOW_RECT: "SetWindowRect",
    Command.SWITCH_TO_FRAME: "SwitchToFrame",
    Command.W3C_EXECUTE_SCRIPT: "ExecuteScript",
    Command.CLICK_ELEMENT: "ElementClick",
    Command.CLEAR_ELEMENT: "ElementClear",
    Command.SEND_KEYS_TO_ELEMENT: "ElementSendKeys",
    Command.SCREENSHOT: "TakeScreenshot",
}


class Marionette:
    """A `command_executor` for Selenium's `Remote`."""

    def __init__(self, port, timeout_s):
        with socket.create_connection(("127.0.0.1", port), timeout_s) as connection:
            self._stream = connection.makefile("rwb")
        self._ids = count()
        self._receive()  # Its greeting.

    def execute(self, command, parameters):
        if command == Command.SWITCH_TO_FRAME and parameters["id"]:
            [element] = parameters["id"].values()
            parameters = {"element": element}
        elif command == Command.SCREENSHOT:
            parameters = {"full": False}
        message = json.dumps([0, next(self._ids), f"WebDriver:{_COMMANDS[command]}", parameters])
        self._stream.write(f"{len(message)}:{message}".encode("ascii"))
        self._stream.flush()
        _, _, error, result = self._receive()
        if error:
            return {"status": error["error"], "value": error}
        return result if "value" in result else {"value": result}

    def close(self):
        self._stream.close()

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)) != b":":
            assert byte, "Firefox has gone"
            length += byte
        return json.loads(self._stream.read(int(length)))
