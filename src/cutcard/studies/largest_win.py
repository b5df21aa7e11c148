"""The most that a round can win: bounded from the rules, then shown on the engine if it can be."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, permutations, product
from typing import NamedTuple

from cutcard.engine.bets import Bet
from cutcard.engine.script import play_script
from cutcard.maths.side_bets import SideBetOdds
from cutcard.rules.cards import BLACKJACK, DECK, Card, hard_total, read_cards, total
from cutcard.rules.errors import Refusal
from cutcard.rules.game import MAIN, SEATS, Game, Move
from cutcard.rules.multipliers import MultiplierCard, Reveal, hand_multiplier
from cutcard.rules.odds import PUSH, Odds

# Where the reveal is free, these are its cards: the first three of one can be doubled at any table,
# and all seven of the other fit in one hand. So no other reveal pays more.
_BEST_REVEALS = (
    read_cards("4s 6h 9d Ks Kh Kd Kc"),
    read_cards("2s 3h 2h 3s 2d 2c As"),
)
_SPARE_RANKS = "469875T32A"
_DEALER_BUSTS = ("7", "5", "3", "K")  # On four cards, since a bust on three may push.


@dataclass(frozen=True)
class WinningRound:
    """A round on one seat, as `cutcard deal` takes it, and the hands that it ends with."""

    reveal: str
    shoe: tuple[Card, ...]
    actions: tuple[str, ...]
    hands: tuple[tuple[Card, ...], ...]
    dealer: tuple[Card, ...]


@dataclass(frozen=True)
class BetWin:
    bet: str
    how: str
    profit: Fraction  # Per unit of the opening bet.
    stake_minor: int  # The most that the limits allow.

    @property
    def profit_minor(self) -> int:
        return int(self.profit * self.stake_minor)


@dataclass(frozen=True)
class LargestWin:
    main: BetWin
    reached_by: WinningRound | None  # Without one, `main` is only an upper bound.
    side_bets: tuple[BetWin, ...]
    table_bound_minor: int


class _Plan(NamedTuple):
    """Every hand of the seat wins, played alike and holding the same multiplier cards."""

    hands: int
    doubled: bool
    reveal: Reveal
    held: tuple[Card, ...]


def largest_win(game: Game, reveal: Reveal | None, side_bets: Iterable[SideBetOdds]) -> LargestWin:
    """Over every reveal that the game can draw if `reveal` is None. Wins are net of the stakes."""
    plans = [(_profit(game, plan), plan) for plan in _plans(game, reveal)]
    bound = max(profit for profit, _ in plans)
    best = [plan for profit, plan in plans if profit == bound]
    shown = ((plan, round) for plan in best for round in _rounds_paying(game, plan, bound))
    plan, round = next(shown, (best[0], None))
    main = BetWin(MAIN, _describe(plan), bound, _largest_stake(game, MAIN))
    sides = tuple(_best_line(game, odds) for odds in side_bets)
    return LargestWin(main, round, sides, _table_bound(game, (main, *sides)))


def _reveals(game: Game, fixed: Reveal | None) -> Iterator[Reveal]:
    if fixed is not None or game.multipliers is None:
        yield fixed or ()
        return
    for kind, cards in product(game.multipliers.drawn_rounds, _BEST_REVEALS):
        values = game.multipliers.values(kind)
        yield tuple(MultiplierCard(card, max(values)) for card in cards[: kind.cards])


def _plans(game: Game, fixed: Reveal | None) -> Iterator[_Plan]:
    for reveal, hands, doubled in product(
        _reveals(game, fixed), sorted({1, game.max_split_hands}), (True, False)
    ):
        if doubled and hands > 1 and not game.double_after_split:
            continue
        longest = 3 if doubled else game.charlie or BLACKJACK
        for size in range(min(longest, len(reveal)) + 1):
            for held in combinations((shown.card for shown in reveal), size):
                if hard_total(held) <= BLACKJACK:
                    yield _Plan(hands, doubled, reveal, held)


def _profit(game: Game, plan: _Plan) -> Fraction:
    if times := hand_multiplier(plan.held, plan.reveal):
        odds = Fraction(times) - 1
    elif plan.hands == 1 and not plan.doubled:
        odds = max(game.blackjack_pays.profit, Fraction(1))
    else:
        odds = Fraction(1)
    return plan.hands * (2 if plan.doubled else 1) * odds


def _describe(plan: _Plan) -> str:
    hands = f"{plan.hands} split hands, each" if plan.hands > 1 else "One hand,"
    times = hand_multiplier(plan.held, plan.reveal)
    return f"{hands} {'doubled and ' * plan.doubled}won{f' at ×{times}' if times else ''}"


def _rounds_paying(game: Game, plan: _Plan, profit: Fraction) -> Iterator[WinningRound]:
    stake = game.step(MAIN)
    reveal = " ".join(map(str, plan.reveal))
    for hand in _hands(plan):
        shoe = _stack(game, plan, hand)
        if shoe is None:
            continue
        actions = _actions(game, plan, hand)
        try:
            round = play_script(game, [Bet(MAIN, stake, SEATS[0])], shoe, reveal, actions)
        except Refusal:
            continue
        if round.returned - round.staked == profit * stake:
            hands = tuple(played.cards for played in round.hands)
            yield WinningRound(reveal, shoe[: round.cards_dealt], actions, hands, round.dealer)


def _hands(plan: _Plan) -> Iterator[tuple[str, ...]]:
    """Orders to try for one hand: its multiplier cards, and bare ranks where any suit will do."""
    if len(plan.held) > 3:  # Aces last, so that a soft 21 does not end the hand early.
        yield tuple(sorted(plan.held, key=lambda card: -card.points))
        return
    spares = max((3 if plan.doubled else 2) - len(plan.held), 0)
    for ranks in permutations(_SPARE_RANKS, spares):
        yield from permutations((*plan.held, *ranks))


def _stack(game: Game, plan: _Plan, hand: Sequence[str]) -> tuple[Card, ...] | None:
    """The shoe in dealing order, or None if the decks do not hold it."""
    first, *rest = hand
    upcard, hole_card, *draws = _DEALER_BUSTS
    if plan.hands == 1:
        wanted = [first, upcard, rest[0], hole_card, *rest[1:], *draws]
    else:
        resplits = [first] * (plan.hands - 2)
        wanted = [first, upcard, first, hole_card, *resplits, *rest * plan.hands, *draws]
    revealed = {shown.card for shown in plan.reveal}
    left = Counter(dict.fromkeys(DECK, game.decks))
    shoe = []
    for name in wanted:
        spares = [card for card in DECK if card.rank == name and card not in revealed]
        card = name if isinstance(name, Card) else max(spares, key=left.__getitem__, default=None)
        if card is None or not left[card]:
            return None
        left[card] -= 1
        shoe.append(card)
    return tuple(shoe)


def _actions(game: Game, plan: _Plan, hand: Sequence[str]) -> tuple[str, ...]:
    points = total([Card(f"{name[0]}s") for name in hand]).points
    ends_by_itself = points == BLACKJACK or len(hand) == game.charlie
    drawing = [Move.HIT] * (len(hand) - 2) + [Move.STAND] * (not ends_by_itself)
    moves = [Move.SPLIT] * (plan.hands - 1)
    moves += ([Move.DOUBLE] if plan.doubled else drawing) * plan.hands
    moves += [Move.NO_MORE_BETS] * bool(game.after_deal_bets)
    return tuple(move.value for move in moves)


def _largest_stake(game: Game, bet: str) -> int:
    most = min(game.bet_limits(bet).max, game.limits.table_max)
    terms = None if bet == MAIN else game.side_bets[bet].after_deal
    if terms and terms.max_times_main_bet:
        most = min(most, terms.max_times_main_bet * _largest_stake(game, MAIN))
    return most - most % game.step(bet)


def _best_line(game: Game, odds: SideBetOdds) -> BetWin:
    hit: list[tuple[Odds, str]] = [(n.odds, n.name) for n in odds.returns.lines if n.probability]
    pays, name = max(hit, key=lambda line: line[0], default=(PUSH, "No line can be hit"))
    return BetWin(odds.id, name, pays.profit, _largest_stake(game, odds.id))


def _table_bound(game: Game, wins: Iterable[BetWin]) -> int:
    """The table's limit spent on the longest odds first, as if all could come up together."""
    left, bound = game.limits.table_max, Fraction()
    for win in sorted(wins, key=lambda win: -win.profit):
        once = win.bet != MAIN and game.side_bets[win.bet].per == "round"
        stake = min(left, win.stake_minor * (1 if once else len(SEATS)))
        left -= stake
        bound += stake * win.profit
    return int(bound)
