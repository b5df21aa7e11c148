"""The type of the players' pages, from packages under the SIL Open Font License."""

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

_PACKAGES = [("fontpkg_barlow_semi_condensed", "files"), ("fontpkg_cinzel", "files")]


def add_fonts(app: FastAPI) -> None:
    app.mount("/fonts", StaticFiles(packages=list(_PACKAGES)))
