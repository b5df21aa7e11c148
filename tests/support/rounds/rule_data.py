"""The test data, and the shipped rule files as plain tables that a test can recombine."""

import csv
import json
import tomllib
from pathlib import Path

from cutcard.rules.files.rule_file import SHIPPED

DATA = Path(__file__).parents[2] / "data"
SIDE_BET_LIBRARY = DATA / "side_bets.toml"
OTHER_SIDE_BETS = DATA / "other_side_bets.toml"
GAMES = ["break-the-house", "break-the-house-2d", "bust-bonus", "classic", "quantum"]


def reference(name):
    return json.loads((DATA / name).read_text(encoding="utf-8"))


def main_bet_returns():
    """Pairs of some table keys and the return that another analyser gives them."""
    rows = csv.DictReader((DATA / "main-bet.csv").read_text("utf-8").splitlines())
    return [
        ({key: _typed(cell) for key, cell in row.items() if key != "ev"}, float(row["ev"]))
        for row in rows
    ]


def variant_figures(name):
    """Rows of a game's id, the keys that it is changed by, and two figures."""
    _, *rows = csv.reader((DATA / name).read_text("utf-8").splitlines())
    return [(game, _overrides(keys), float(one), float(other)) for game, keys, one, other in rows]


def _overrides(text):
    pairs = (each.split("=") for each in text.split(";") if each)
    return {key: _typed(cell) for key, cell in pairs}


def _typed(cell):
    return int(cell) if cell.isdigit() else {"true": True, "false": False}.get(cell, cell)


def document(game):
    return tomllib.loads((SHIPPED / f"{game}.toml").read_text(encoding="utf-8"))


def shipped_side_bets(decks):
    """Every shipped side bet that has a pay table for this many decks."""
    bets = document("quantum")["side_bets"] | document("bust-bonus")["side_bets"]
    if game := {2: "break-the-house-2d", 6: "break-the-house", 8: "break-the-house"}.get(decks):
        bets |= document(game)["side_bets"]
    return bets
