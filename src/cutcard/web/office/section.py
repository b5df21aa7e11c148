"""Declares the office's routes, and runs each in one transaction on one thread.

A route's first parameter is its `PageRequest` or its `Transaction`, and FastAPI fills in the rest.
A route that needs another kind of transaction goes straight on `pages` or `api`.
"""

from collections.abc import Callable
from functools import update_wrapper
from inspect import signature
from typing import Any, TypeVar

from fastapi import APIRouter, Response

from cutcard.rules.errors import CutcardError
from cutcard.web.office.access.guards import StampedOffice, TheOffice
from cutcard.web.office.page_request import ThePage

_Route = TypeVar("_Route", bound=Callable[..., Any])


class Section:
    """The `pages` go under /office, and the same operations as JSON under /api/v1/office."""

    def __init__(self, prefix: str = "", api_prefix: str = "", **options: Any) -> None:
        self.pages = APIRouter(prefix=prefix, **options)
        self.api = APIRouter(prefix=api_prefix or prefix, **options)

    def page(self, path: str) -> Callable[[_Route], _Route]:
        def run(route: Any, page: ThePage, **values: object) -> Response:
            return page.show(route, **values)

        return _run_by(run, self.pages.get(path))

    def form(self, path: str, again: Callable[..., Response]) -> Callable[[_Route], _Route]:
        """It is carried out once. If it is refused, the page `again` shows what was typed."""

        def run(route: Any, page: ThePage, **values: object) -> Response:
            try:
                return page.submit(route, **values)
            except CutcardError as error:
                return page.fail(error).show(again, **values)

        return _run_by(run, self.pages.post(path, response_model=None))

    def json(self, method: str, path: str, **options: Any) -> Callable[[_Route], _Route]:
        def read(route: Any, office: TheOffice, **values: object) -> object:
            with office.reading() as tx:
                return route(tx, **values)

        def change(route: Any, office: StampedOffice, **values: object) -> object:
            with office.writing() as tx:
                return route(tx, **values)

        run = read if method == "GET" else change
        return _run_by(run, self.api.api_route(path, methods=[method], **options))


def _run_by(run: Callable[..., Any], add: Callable[[Any], Any]) -> Callable[[_Route], _Route]:
    """FastAPI sees the route, with `run`'s dependency in place of its first parameter."""

    def decorate(route: _Route) -> _Route:
        _, dependency, _ = signature(run).parameters.values()
        _, *rest = signature(route).parameters.values()
        endpoint: Any = update_wrapper(lambda **values: run(route, **values), route)
        endpoint.__signature__ = signature(route).replace(parameters=[dependency, *rest])
        add(endpoint)
        return route

    return decorate
