"""Shows scripted rounds on the felt, for `cutcard deal --show`. It has no house and no database."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.responses import PlainTextResponse

from cutcard.engine.state import Round
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.money import FUN
from cutcard.web.app import guard, serve_files
from cutcard.web.pages.table import recording, table_page
from cutcard.web.pages.templating import templates

Shown = tuple[str, RuleFile, Round]  # With its name.


def create_show(rounds: Sequence[Shown]) -> FastAPI:
    app = FastAPI(openapi_url=None)
    numbered = {str(number): shown for number, shown in enumerate(rounds, start=1)}

    @app.get("/")
    def page(request: Request, round: str = "1") -> Response:
        if round not in numbered:
            sentence = f"The script has rounds 1 to {len(rounds)}."
            return PlainTextResponse(sentence, HTTPStatus.NOT_FOUND)
        _, rules, played = numbered[round]
        context = table_page(rules, FUN, replay=recording(played.events), autoplay=True)
        context |= {"number": int(round), "names": [name for name, *_ in rounds]}
        return templates.TemplateResponse(request, "replay/scripted.html", context)

    serve_files(app)
    guard(app)
    return app


def show(listener: socket.socket, rounds: Sequence[Shown]) -> None:
    """Serves until interrupted."""
    config = uvicorn.Config(create_show(rounds), log_level="warning")
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run(sockets=[listener])
