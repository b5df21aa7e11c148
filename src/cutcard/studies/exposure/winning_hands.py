"""The hands that win the main bet most, and a shoe that deals them to one seat or to several."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, permutations, product
from typing import NamedTuple, Self

from cutcard.engine.bets import Bet
from cutcard.engine.script import play_script
from cutcard.rules.cards import BLACKJACK, DECK, Card, hard_total, read_cards, total
from cutcard.rules.errors import Refusal
from cutcard.rules.game import MAIN, SEATS, Game, Move
from cutcard.rules.multipliers import MultiplierCard, Reveal, hand_multiplier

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
    """A round as `cutcard deal` takes it, and what the engine makes of it."""

    reveal: str
    shoe: tuple[Card, ...]
    bets: tuple[Bet, ...]
    actions: tuple[str, ...]
    hands: tuple[tuple[Card, ...], ...]
    dealer: tuple[Card, ...]
    net: dict[str, int]

    @classmethod
    def played(
        cls,
        game: Game,
        bets: Sequence[Bet],
        shoe: Sequence[Card],
        reveal: Reveal,
        actions: Sequence[str],
    ) -> Self:
        shown = " ".join(map(str, reveal))
        round = play_script(game, bets, shoe, shown, actions)
        dealt, hands = round.shoe[: round.cards_dealt], tuple(hand.cards for hand in round.hands)
        return cls(shown, dealt, tuple(bets), tuple(actions), hands, round.dealer, round.net)


class SeatWin(NamedTuple):
    """Every hand of the seat wins, played alike and holding the same multiplier cards."""

    profit: Fraction  # Per unit of the opening bet.
    hands: int
    doubled: bool
    held: tuple[Card, ...]
    reveal: Reveal

    def __str__(self) -> str:
        hands = f"{self.hands} split hands, each" if self.hands > 1 else "One hand,"
        times = hand_multiplier(self.held, self.reveal)
        return f"{hands} {'doubled and ' * self.doubled}won{f' at ×{times}' if times else ''}"


class _Seat(NamedTuple):
    cards: tuple[Card, ...]  # In the order that they reach it.
    moves: tuple[Move, ...]


class Seating(NamedTuple):
    """Winning seats, from the best down, that the decks can hold all at once."""

    reveal: Reveal
    dealer: tuple[Card, ...]
    seats: tuple[_Seat, ...]

    def play(self, game: Game, stakes: Sequence[int]) -> WinningRound:
        """On as many seats as there are stakes."""
        seats, (upcard, hole_card, *draws) = self.seats[: len(stakes)], self.dealer
        shoe = [*(s.cards[0] for s in seats), upcard, *(s.cards[1] for s in seats), hole_card]
        shoe += [card for seat in seats for card in seat.cards[2:]]
        bets = [Bet(MAIN, stakes[place], SEATS[place]) for place in range(len(seats))]
        actions = [move.value for seat in seats for move in seat.moves]
        terms = (bet.after_deal for bet in game.side_bets.values())
        actions += [Move.NO_MORE_BETS.value] * any(each and each.last_call for each in terms)
        return WinningRound.played(game, bets, [*shoe, *draws], self.reveal, actions)


def best_reveals(game: Game, fixed: Reveal | None) -> list[Reveal]:
    if fixed is not None or game.multipliers is None:
        return [fixed or ()]
    multipliers = game.multipliers
    return [
        tuple(MultiplierCard(card, max(multipliers.values(kind))) for card in cards[: kind.cards])
        for kind, cards in product(multipliers.drawn_rounds, _BEST_REVEALS)
    ]


def seat_wins(game: Game, reveal: Reveal) -> Iterator[SeatWin]:
    for hands, doubled in product(sorted({1, game.max_split_hands}), (True, False)):
        if doubled and hands > 1 and not game.double_after_split:
            continue
        longest = 3 if doubled else game.charlie or BLACKJACK
        can_be_blackjack = hands == 1 and not doubled
        plain = max(game.blackjack_pays.profit if can_be_blackjack else Fraction(), Fraction(1))
        for size in range(min(longest, len(reveal)) + 1):
            for held in combinations((shown.card for shown in reveal), size):
                if hard_total(held) <= BLACKJACK:
                    times = hand_multiplier(held, reveal)
                    odds = Fraction(times) - 1 if times else plain
                    profit = hands * (2 if doubled else 1) * odds
                    yield SeatWin(profit, hands, doubled, held, reveal)


def seating_for(game: Game, best: SeatWin) -> Seating | None:
    """The first seat plays by `best`, if any can. So do the others, until its cards run out."""
    left, revealed = Counter(dict.fromkeys(DECK, game.decks)), [s.card for s in best.reveal]
    dealer = _taken(_DEALER_BUSTS, left, revealed)
    if dealer is None:
        return None
    left -= Counter(dealer)
    seating = Seating(best.reveal, dealer, ())
    plain = sorted((win for win in seat_wins(game, best.reveal) if not win.held), reverse=True)
    for win in (best, *plain):
        while len(seating.seats) < len(SEATS) and (seat := _seat(game, win, seating, left)):
            left -= Counter(seat.cards)
            seating = seating._replace(seats=(*seating.seats, seat))
        if not seating.seats:
            return None
    return seating


def _seat(game: Game, win: SeatWin, seating: Seating, left: Counter[Card]) -> _Seat | None:
    if any(left[card] < win.hands for card in win.held):
        return None
    stake, revealed = game.step(MAIN), [shown.card for shown in win.reveal]
    ranks = [rank for rank in _SPARE_RANKS if _taken(rank * win.hands, left, revealed)]
    for first, *rest in _hands(win, ranks):
        moves = _moves(game, win, [Card(f"{name[0]}s") for name in (first, *rest)])
        if moves is None:
            continue
        if cards := _taken([first] * win.hands + rest * win.hands, left, revealed):
            try:
                round = seating._replace(seats=(_Seat(cards, moves),)).play(game, [stake])
            except Refusal:
                continue
            if sum(round.net.values()) == win.profit * stake:
                return _Seat(cards, moves)
    return None


def _hands(win: SeatWin, ranks: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Orders to try for one hand: its multiplier cards, and bare ranks where any suit will do."""
    if len(win.held) > 3:  # Aces last, so that a soft 21 does not end the hand early.
        yield tuple(sorted(win.held, key=lambda card: -card.points))
        return
    for spares in combinations(ranks, max((3 if win.doubled else 2) - len(win.held), 0)):
        yield from permutations((*win.held, *spares))


def _moves(game: Game, win: SeatWin, hand: Sequence[Card]) -> tuple[Move, ...] | None:
    if hard_total(hand) > BLACKJACK or (win.doubled and not game.may_double(total(hand[:2]))):
        return None
    ends_by_itself = total(hand).points == BLACKJACK or len(hand) == game.charlie
    drawing = (Move.HIT,) * (len(hand) - 2) + (Move.STAND,) * (not ends_by_itself)
    each_hand = (Move.DOUBLE,) if win.doubled else drawing
    return (Move.SPLIT,) * (win.hands - 1) + each_hand * win.hands


def _taken(
    names: Iterable[str], left: Counter[Card], revealed: Sequence[Card]
) -> tuple[Card, ...] | None:
    """A card for each card or rank named, or None if too few are left."""
    left, cards = left.copy(), []
    for name in names:
        spares = (card for card in DECK if card.rank == name and card not in revealed)
        card = name if isinstance(name, Card) else max(spares, key=left.__getitem__, default=None)
        if card is None or not left[card]:
            return None
        left[card] -= 1
        cards.append(card)
    return tuple(cards)
