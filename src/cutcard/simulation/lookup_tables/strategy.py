"""The solver's play under one reveal, as tables."""

from collections.abc import Sequence

import numpy as np

from cutcard.maths.compiled.classed_game import FIRST_CLASS, GIVEN_UP
from cutcard.maths.compiled.hands import NO_HAND
from cutcard.maths.compiled.tables import FREE_DOUBLE
from cutcard.maths.hands import POINTS
from cutcard.maths.main_bet.kernels import drawing as actions
from cutcard.maths.main_bet.solved_round import UNSPLIT, Pair, SolvedRound
from cutcard.maths.main_bet.solver import Play, Situation, Solver
from cutcard.maths.main_bet.splits import Origin
from cutcard.maths.main_bet.states import face_of
from cutcard.rules.cards import DECK
from cutcard.rules.multipliers import Reveal
from cutcard.simulation.kernels.layout import (
    ALLOWED,
    CLASS_BITS,
    DOUBLE,
    FIRST_PAGE,
    GIVE_UP,
    OPENING_BITS,
    RESPLIT_PAGE,
    SECOND_PAGE,
    SPLIT,
    WISH_BITS,
    WISHED,
    Strategy,
)
from cutcard.simulation.kernels.records import U8, U16, U32
from cutcard.simulation.lookup_tables.counting import index_cells
from cutcard.simulation.lookup_tables.payouts import BUST_TOTALS, Pages, Payouts

_ENDS = len(BUST_TOTALS) + 1  # The states after the solver's own: the busts, and giving up.
_PAGES = {Origin.FIRST: FIRST_PAGE, Origin.SECOND: SECOND_PAGE, Origin.RESPLIT: RESPLIT_PAGE}


class _Plays:
    """The plays in use, each with a page for each of its layers and each up."""

    def __init__(self) -> None:
        self.listed: list[tuple[Situation, Play]] = []
        self.pages = 0
        self._first_pages: dict[int, int] = {}

    def first_page(self, situation: Situation, play: Play) -> int:
        if id(play) not in self._first_pages:
            self._first_pages[id(play)] = self.pages
            self.listed.append((situation, play))
            self.pages += play.choices.shape[0] * play.choices.shape[1]
        return self._first_pages[id(play)]


def strategy_of(
    round: SolvedRound, pairs: Sequence[Pair], reveal: Reveal, payouts: Payouts, for_indexes: bool
) -> Strategy:
    """For a solver of one lane that records."""
    solver, in_use = round.solver, _Plays()
    model, states = solver.model, solver.states
    in_use.first_page(Situation(), round.unsplit)
    splits, after = _splits(solver, pairs, in_use), _after(solver)
    pages = payouts.pages(solver, [situation.stake for situation, _ in in_use.listed])
    plays = np.zeros((in_use.pages, len(after)), np.uint8)
    for situation, play in in_use.listed:
        its = plays[in_use.first_page(situation, play) :, :-_ENDS]
        _fill_wishes(its, solver, situation, play)
        if for_indexes:
            _add_fallbacks(its, solver, situation)

    busts = pages.moves.shape[1] - len(BUST_TOTALS) + np.arange(len(BUST_TOTALS))
    classes = np.concatenate(
        [states.held << CLASS_BITS | model.rows[states.hand], busts, [GIVEN_UP]]
    )
    face = np.zeros(len(DECK), np.uint8)
    for card in model.game.deck:
        face[DECK.index(card)] = face_of(model, card, reveal)
    return Strategy(
        face=face,
        up=_ups(solver, face),
        ups=len(solver.ups),
        after=after,
        given_up=len(after) - 1,
        classes=classes.astype(np.uint32),
        index_cell=np.pad(index_cells(model.hands).astype(np.uint8)[states.hand], (0, _ENDS)),
        plays=plays,
        decides_later=_decides_later(solver),
        openings=_openings(solver, after, plays, pages, splits),
        splits=splits,
        **pages._asdict(),
    )


def _splits(solver: Solver, pairs: Sequence[Pair], in_use: _Plays) -> U32:
    """A split that is not wished for has its pages too, for an index to call on."""
    faces = len(solver.faces.value)
    splits = np.zeros((len(solver.ups), faces, faces, RESPLIT_PAGE + 1), np.uint32)
    for pair in pairs:
        its, taken = splits[:, pair.first, pair.second], pair.taken[:, 0]
        most_hands = np.array([plan.most_hands for plan in pair.plans])
        its[:, WISHED] = np.where(taken == UNSPLIT, 0, most_hands[taken])
        for plan in pair.plans:
            ups = np.flatnonzero(plan.allowed)
            its[ups, ALLOWED] = plan.most_hands
            for origin in plan.stakes:
                known = pair.split.known(plan, origin)
                first_page = in_use.first_page(known, pair.split.play(known, known))
                its[ups, _PAGES[origin]] = first_page + ups
    return splits


def _after(solver: Solver) -> U32:
    hands, states, faces = solver.model.hands, solver.states, solver.faces
    hand = hands.after[:, faces.kind][states.hand]
    hard = (hands.counts @ POINTS)[states.hand, None] + POINTS[faces.value]
    # A hand that has ended is never drawn to, so any state will do for it.
    bust = len(states.hand) + np.clip(hard - BUST_TOTALS[0], 0, len(BUST_TOTALS) - 1)
    after = np.where(hand == NO_HAND, bust, states.lookup[hand, states.held[:, None] | faces.held])
    return np.pad(after.astype(np.uint32), ((0, _ENDS), (0, 0)))


def _fill_wishes(plays: U8, solver: Solver, situation: Situation, play: Play) -> None:
    """A hit and a double are their own bits. Pages with nothing to choose are left untouched."""
    ups = len(solver.ups)
    for layer, moves in enumerate(solver.model.terms(situation.stake).any_moves):
        if layer == 0 or np.any(moves & (DOUBLE | GIVE_UP)):
            choices = play.choices[:, layer, :, 0]
            np.add(choices, choices == actions.GIVE_UP, out=plays[layer * ups :][:ups])


def _add_fallbacks(plays: U8, solver: Solver, situation: Situation) -> None:
    """Where an index forbids a double or a surrender, the hand hits if that beats standing."""
    undoubled = plays[: len(solver.ups)]
    if len(asked := np.flatnonzero((undoubled >= DOUBLE).any(axis=0))):
        profit = solver.options(situation, asked)[..., 0]
        hits = profit[..., actions.HIT] > profit[..., actions.STAND]
        undoubled[:, asked] |= hits & (undoubled[:, asked] >= DOUBLE)


def _ups(solver: Solver, face: U8) -> U16:
    by_faces = np.zeros((len(solver.faces.value),) * 2, np.uint16)
    first, last = solver.ups[:, 0], solver.ups[:, -1]
    by_faces[first, last] = by_faces[last, first] = np.arange(len(solver.ups))
    return by_faces[np.ix_(face, face)]


def _decides_later(solver: Solver) -> bool:
    moves = solver.model.terms(Situation().stake).any_moves
    drawn = [len(example.cards) > 2 for example in solver.model.compiled.examples]
    return bool(np.any(moves[:, FIRST_CLASS:][:, drawn] & (DOUBLE | GIVE_UP)))


def _openings(solver: Solver, after: U32, plays: U8, pages: Pages, splits: U32) -> U32:
    ups, states = len(solver.ups), after[after[0]]
    moves = pages.moves[:ups, solver.model.rows[solver.states.hand[states]]]
    layer = np.where(moves & FREE_DOUBLE, pages.doubled[0, 1], pages.doubled[0, 0]) // ups
    wishes = plays[:ups, states] | SPLIT * (splits[..., WISHED] > 0)
    openings: U32 = states << OPENING_BITS | layer << WISH_BITS | wishes
    return openings.astype(np.uint32, order="C")
