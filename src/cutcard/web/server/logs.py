"""The server's log: one JSON object a line, on stderr."""

import json
import logging
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

from cutcard.web.server.settings import LogLevel

REQUEST_ID: ContextVar[str | None] = ContextVar("request_id", default=None)


def configuration(level: LogLevel) -> dict[str, Any]:
    """For `logging.config.dictConfig`. Libraries only warn: below that, they quote their data."""
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": JsonLines}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
        "root": {"handlers": ["stderr"], "level": "ERROR" if level == "error" else "WARNING"},
        "loggers": {"cutcard": {"level": level.upper()}},
    }


class JsonLines(logging.Formatter):
    """A record's further members are given as `extra={"fields": {…}}`."""

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage().strip(),
        }
        if request_id := REQUEST_ID.get():
            line["request_id"] = request_id
        line |= getattr(record, "fields", {})
        if record.exc_info and record.exc_info[1]:
            line["errors"] = _chain(record.exc_info[1])
        return json.dumps(line)  # All in ASCII, so no text can break a line or drive a terminal.


def _chain(error: BaseException | None) -> list[dict[str, object]]:
    """Kinds and places, but not messages: one may quote a row, a seed or the hole card."""
    errors: list[BaseException] = []
    while error is not None and error not in errors:
        errors.append(error)
        error = error.__cause__ or error.__context__
    return [
        {
            "type": f"{type(each).__module__}.{type(each).__qualname__}".removeprefix("builtins."),
            "stack": [
                f"{frame.f_globals.get('__name__')}:{line} {frame.f_code.co_qualname}"
                for frame, line in traceback.walk_tb(each.__traceback__)
            ],
        }
        for each in errors
    ]
