"""The pack's drawings, all seen from the players' side, as the felt is.

They hold none of a rule file's own text, which might not fit or have glyphs: a caption names it.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import cos, radians, sin
from string import ascii_uppercase
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Circle, FancyArrowPatch, FancyBboxPatch, Wedge
from matplotlib.transforms import Affine2D

from cutcard.reports.floor_pack.document import Drawing
from cutcard.reports.plotting import INK, new_axes
from cutcard.rules import wording
from cutcard.rules.cards import PIPS
from cutcard.rules.game import Game
from cutcard.rules.main_bet.wording import blackjack_odds

Point = tuple[float, float]

_CLOTH, _RAIL, _GREY, _RED, _PICKED = "#eef3f0", "#c9ced6", "#566070", "#b3202c", "#ffe9a8"
_CARD_WIDTH, _CARD_HEIGHT = 0.56, 0.78
_EDGE, _SEATS = 3.0, 2.5  # From the middle of the dealer's side.
_BETWEEN_SEATS = 22  # Degrees.
_TO_PLAYERS = -90


@contextmanager
def drawn(drawing: Drawing) -> Iterator[Axes]:
    with new_axes(1) as axes:
        figure = axes.get_figure(root=True)
        assert figure is not None
        figure.set_layout_engine("none")
        figure.set_size_inches(drawing.inches)
        axes.set_position((0, 0, 1, 1))
        axes.set_axis_off()
        axes.set_aspect("equal")
        drawing.draw(axes)
        yield axes


def layout(game: Game) -> Drawing:
    letters = dict(zip(game.side_bets, ascii_uppercase, strict=False))
    key = "".join(f" {letters[id]}: {bet.name}." for id, bet in game.side_bets.items())
    return Drawing(
        f"The layout, seen from the players' side. A numbered circle takes a main bet.{key}",
        "A half-round table with the dealer at its straight side, the shoe and seat 1 on the "
        "dealer's left, and a spot for each bet.",
        (6.4, 3.5),
        partial(_draw_layout, game, letters),
    )


def settling_order(game: Game) -> Drawing:
    return Drawing(
        "The order of settling.",
        "An arrow runs along the seats from the dealer's right to seat 1, on the dealer's left.",
        (4.4, 2.4),
        partial(_draw_settling_order, game),
    )


def sideways_cards(_: Game) -> Drawing:
    return Drawing(
        "A seat in play, and a seat that is settled.",
        "On the left, two upright cards in front of a spot with chips on it. On the right, a pile "
        "of cards lying sideways on an empty spot.",
        (4.85, 2.1),
        _draw_sideways_cards,
    )


def upcard_place(game: Game) -> Drawing:
    return Drawing(
        "The dealer's cards, seen from the players' side.",
        "Two cards level with each other, and then four. The up-card is second from the dealer's "
        "left in both, and among the four it is pushed towards the players.",
        (6.2, 1.75),
        partial(_draw_upcard_place, "Second" if game.dealer_cards_face_up else "Hole"),
    )


def fan(game: Game) -> Drawing:
    cards = " ".join(game.lobby_cards)
    return Drawing("", f"A fan of cards: {cards}.", (2.2, 1.0), partial(_draw_fan, game))


def _draw_layout(game: Game, letters: dict[str, str], axes: Axes) -> None:
    _table(axes, game)
    for x, width, name in ((0, 1.3, "Chips"), (2.2, 0.6, "Shoe"), (-2.2, 0.6, "Discards")):
        _box(axes, (x, -0.25), width, 0.32)
        _say(axes, (x, -0.25), name, size=7.5)
    _say(axes, (0, -0.6), "Dealer's cards", size=7.5, color=_GREY)
    if game.multipliers:
        _box(axes, (1.27, -0.25), 0.95, 0.32)
        _say(axes, (1.27, -0.25), "Multiplier cards", size=7.5)
    on_seat = [letters[id] for id, bet in game.side_bets.items() if bet.per == "seat"]
    once = [letter for letter in letters.values() if letter not in on_seat]
    _side_spots(axes, once, (-1.05, -0.28), 0)
    for angle in _seat_angles(game):
        _side_spots(axes, on_seat, _at(_SEATS - 0.38, angle), angle)
    if len(on_seat) > 6:  # Their spots leave no room for print.
        return
    _say(axes, (0, -0.88), f"Blackjack pays {blackjack_odds(game)}", weight="bold", size=9)
    _say(axes, (0, -1.07), wording.dealer_rule(game), size=7.5)
    if game.insurance:
        axes.add_patch(Wedge((0, 0), 1.72, -152, -28, width=0.24, fc="white", ec=INK, lw=0.7))
        printed = f"Insurance pays {game.insurance}".upper()
        for place, letter in enumerate(printed):
            turn = (place - (len(printed) - 1) / 2) * min(4, 110 / len(printed))
            _say(axes, _at(1.6, _TO_PLAYERS + turn), letter, size=7.5, rotation=turn)


def _side_spots(axes: Axes, letters: Sequence[str], first: Point, angle: float) -> None:
    """In rows of three, the first at `first` and the rest behind it, facing `angle`."""
    radius = 0.125 if len(letters) < 3 else 0.08
    placed = Affine2D().scale(2.15 * radius).rotate_deg(angle).translate(*first)
    for place, letter in enumerate(letters):
        row, column = divmod(place, 3)
        abreast = min(3, len(letters) - 3 * row)
        x, y = placed.transform((-row, column - (abreast - 1) / 2))
        axes.add_patch(Circle((x, y), radius, fc=_PICKED, ec=INK, lw=0.7))
        _say(axes, (x, y), letter, size=4 + 35 * radius)


def _draw_settling_order(game: Game, axes: Axes) -> None:
    _table(axes, game)
    reach = max(game.seats - 1, 3) * _BETWEEN_SEATS // 2
    path = [_at(1.95, _TO_PLAYERS + turn) for turn in range(-reach, reach + 1)]
    axes.plot(*zip(*path[:-3], strict=True), color=_RED, lw=2)
    _arrow(axes, path[-6], path[-1])
    for x, y, word, side in ((*path[0], "First", "left"), (*path[-1], "Last", "right")):
        _say(axes, (x, y + 0.2), word, color=_RED, weight="bold", ha=side)


def _table(axes: Axes, game: Game) -> None:
    axes.set(xlim=(-3.2, 3.2), ylim=(-3.17, 0.33))
    axes.add_patch(Wedge((0, 0), _EDGE + 0.14, 180, 360, fc=_RAIL, ec=INK, lw=0.8))
    axes.add_patch(Wedge((0, 0), _EDGE, 180, 360, fc=_CLOTH, ec=INK, lw=0.8))
    _sides(axes, -_EDGE, _EDGE, 0.17)
    _say(axes, (0, 0.17), "Dealer", weight="bold")
    for seat, angle in zip(game.seat_numbers, _seat_angles(game), strict=True):
        axes.add_patch(Circle(_at(_SEATS, angle), 0.22, fc="white", ec=INK, lw=1))
        _say(axes, _at(_SEATS, angle), str(seat), size=10, weight="bold")


def _seat_angles(game: Game) -> list[float]:
    middle = (game.seats + 1) / 2
    return [_TO_PLAYERS + (middle - seat) * _BETWEEN_SEATS for seat in game.seat_numbers]


def _draw_sideways_cards(axes: Axes) -> None:
    axes.set(xlim=(-2.6, 2.6), ylim=(-0.9, 1.35))
    for x, name in ((-1.3, "In play"), (1.3, "Settled")):
        _box(axes, (x, 0.34), 2.2, 1.95, fc=_CLOTH, ec=_RAIL)
        axes.add_patch(Circle((x, -0.05), 0.53, fc="white", ec=INK, lw=1))
        _say(axes, (x, -0.78), name, weight="bold")
    for radius, line in ((0.2, "-"), (0.14, "--")):
        axes.add_patch(Circle((-1.3, -0.05), radius, fc=_RED, ec="white", ls=line, lw=1.2))
    for place, suit in enumerate("sh"):
        _card(axes, (-1.42 + 0.24 * place, 0.89), suit)
        _card(axes, (1.28 + 0.04 * place, -0.03 - 0.04 * place), suit, turn=90)


def _draw_upcard_place(second: str, axes: Axes) -> None:
    axes.set(xlim=(-3.1, 3.1), ylim=(-1.0, 0.75))
    hands = {
        "As dealt": (-2.0, ["Up-", second]),
        "Once the dealer has drawn": (1.2, ["Fourth", "Third", "Up-", second]),
    }
    _sides(axes, -3.05, 3.05, 0.65)
    for title, (middle, names) in hands.items():
        _box(axes, (middle, -0.1), 0.66 * len(names) + 0.8, 1.2, fc=_CLOTH, ec=_RAIL)
        _say(axes, (middle, -0.87), title, weight="bold")
        for place, name in enumerate(names):
            is_up, x = name == "Up-", middle + 0.66 * (place - (len(names) - 1) / 2)
            y = -0.2 if is_up and len(names) > 2 else 0.02
            _box(axes, (x, y), _CARD_WIDTH, _CARD_HEIGHT, fc=_PICKED if is_up else "white")
            _say(axes, (x, y + 0.07), name, size=8)
            _say(axes, (x, y - 0.07), "card", size=8)
            if y < 0:
                _arrow(axes, (x, 0.47), (x, 0.2))


def _draw_fan(game: Game, axes: Axes) -> None:
    axes.set(xlim=(-1.1, 1.1), ylim=(-0.57, 0.43))
    for place, card in enumerate(game.lobby_cards):
        turn = ((len(game.lobby_cards) - 1) / 2 - place) * 11
        x, y = _at(1.75, 90 + turn)
        _card(axes, (x, y - 1.77), card.suit, card.rank.replace("T", "10"), turn)


def _card(axes: Axes, at: Point, suit: str, rank: str = "", turn: float = 0) -> None:
    layer = len(axes.patches) + 1  # Or all type would lie over all cards.
    _box(axes, at, _CARD_WIDTH, _CARD_HEIGHT, turn, zorder=layer)
    placed = Affine2D().rotate_deg(turn).translate(*at)
    marks = [(rank, -0.17, 0.27, 11), (PIPS[suit], -0.17, 0.12 if rank else 0.27, 10)]
    for mark, x, y, size in [*marks, (PIPS[suit], 0.05, -0.12, 22)]:
        look = {"color": _RED if suit in "hd" else INK, "size": size, "rotation": turn}
        _say(axes, tuple(placed.transform((x, y))), mark, zorder=layer, **look)


def _box(axes: Axes, at: Point, width: float, height: float, turn: float = 0, **look: Any) -> None:
    placed = Affine2D().rotate_deg(turn).translate(*at) + axes.transData
    look = {"fc": "white", "ec": INK, "lw": 0.7, "transform": placed, **look}
    corner = (-width / 2, -height / 2)
    axes.add_patch(FancyBboxPatch(corner, width, height, "round,pad=0,rounding_size=0.05", **look))


def _arrow(axes: Axes, start: Point, end: Point) -> None:
    look: dict[str, Any] = {"mutation_scale": 14, "shrinkA": 0, "shrinkB": 0, "lw": 1.5}
    axes.add_patch(FancyArrowPatch(start, end, arrowstyle="-|>", color=_RED, **look))


def _sides(axes: Axes, left: float, right: float, y: float) -> None:
    _say(axes, (left, y), "Dealer's right", ha="left", color=_GREY)
    _say(axes, (right, y), "Dealer's left", ha="right", color=_GREY)


def _say(axes: Axes, at: Point, text: str, **look: Any) -> None:
    look = {"ha": "center", "va": "center_baseline", "color": INK, **look}
    axes.text(*at, text, rotation_mode="anchor", **look)


def _at(radius: float, degrees: float) -> Point:
    return radius * cos(radians(degrees)), radius * sin(radians(degrees))
