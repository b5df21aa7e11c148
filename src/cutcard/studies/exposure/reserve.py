"""The reserve that lasts a number of rounds, if each round's result is drawn on its own.

Rounds are not simulated one by one, since a win of one in a million would hardly be seen. The
house's cash is a chain on a lattice instead, whose step is raised to the number of rounds.
"""

from math import log, sqrt

import numpy as np

from cutcard.maths.arrays import Floats

_COARSE, _FINE = 96, 256  # States.
_NEGLIGIBLE = 1e-3  # Of the risk: what cutting off the lattice may leave out.
_SETTLED = 1e-9
_TINY = 1e-100  # Products of smaller chances are subnormal, and a hundred times slower.


class Reserve:
    """What the house is never behind by more than, but for `risk`.

    `nets` are the player's, and `chances` is [result, batch], from independent batches. `luck` is
    how much too high each batch's mean is known to be.
    """

    def __init__(
        self, nets: Floats, chances: Floats, luck: Floats, rounds: int, risk: float
    ) -> None:
        self._nets, self._chances, self._luck = nets - luck.mean(), chances, luck - luck.mean()
        self._asked, pooled = (rounds, risk), chances.mean(axis=1)
        self._top = self.amount = 0.0
        if self._nets.max() > 0:
            self._top = _top_of_lattice(self._nets, pooled, rounds, risk)
            self.amount = _on_lattice(self._nets, pooled, rounds, risk, self._top, _FINE)

    def error(self) -> float:
        """One standard error by the jackknife, and the lattice's step, together."""
        if not self.amount:
            return 0.0
        others, every = len(self._luck) - 1, self._chances.sum(axis=1)
        without_each = (
            (self._nets + luck / others, (every - one) / others)
            for one, luck in zip(self._chances.T, self._luck, strict=True)
        )
        amounts = [_on_lattice(*rest, *self._asked, self._top, _COARSE) for rest in without_each]
        return sqrt(others * float(np.var(amounts)) + (self._top / _FINE) ** 2)


def _top_of_lattice(nets: Floats, chances: Floats, rounds: int, risk: float) -> float:
    top = _most_ahead(nets, chances, rounds, risk * _NEGLIGIBLE)
    # Past the reserve, the lattice needs room only for as far as the house gets ahead.
    room = _most_ahead(-nets, chances, rounds, _NEGLIGIBLE)
    for _ in range(2):
        rough = _on_lattice(nets, chances, rounds, risk, top, _COARSE)
        top = min(top, 1.25 * rough + 2 * top / _COARSE + room)
    return top


def _most_ahead(nets: Floats, chances: Floats, rounds: int, risk: float) -> float:
    """Chernoff's bound on the highest that their sum gets, which Doob's inequality allows."""
    tilts = np.geomspace(1e-7, 500, 48) / np.abs(nets).max()
    growth = np.log1p(np.expm1(np.outer(tilts, nets)) @ chances + 1e-15)
    return float(np.min((rounds * np.maximum(growth, 0) - log(risk)) / tilts))


def _on_lattice(
    nets: Floats, chances: Floats, rounds: int, risk: float, top: float, states: int
) -> float:
    """State n holds n + 1 steps of cash, and is ruined on losing them. Above `top` all is safe."""
    step = top / states
    moves, state = lattice_moves(nets / step, chances, states), np.arange(states)
    stays = moves[states + state[:, None] - state]
    ruins = np.cumsum(moves[::-1])[::-1][states + state + 1]
    ruined = np.zeros(states)
    while rounds:
        if rounds % 2:
            ruined = ruins + stays @ ruined
        if rounds := rounds // 2:
            if stays.max() < _SETTLED:  # Every run has ended, in ruin or in safety.
                rounds = 1
            stays[stays < _TINY] = 0
            ruins, stays = ruins + stays @ ruins, stays @ stays
    return step * (1 + float(np.interp(-log(risk), -np.log(ruined + _TINY), state)))


def lattice_moves(steps: Floats, chances: Floats, states: int) -> Floats:
    """The chance of each whole number of steps from -states up, with the same mean and variance."""
    places = np.clip(steps, -states, states) + states
    below = np.floor(places).astype(int)
    part, size = places - below, 2 * states + 2
    moves = np.bincount(below, chances * (1 - part), size)
    moves += np.bincount(below + 1, chances * part, size)
    # Sharing a result between two neighbours adds variance. Moves of one step give that back.
    added = min(chances @ (part * (1 - part)) / 2, moves[states - 1], moves[states + 1])
    moves[states - 1 : states + 2] += added * np.array([-1, 2, -1])
    return np.asarray(moves / moves.sum())
