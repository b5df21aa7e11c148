"""Example rounds of whatever is rare or odd in a game, each played by the engine.

A rule file may make one impossible, or hide it from the search; it is then left out.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from math import ceil

from cutcard.engine.bets import Bet
from cutcard.engine.events import Event, MultipliersRevealed, Reason, Settled
from cutcard.engine.settlement import cards_looked_at
from cutcard.engine.state import Round
from cutcard.rules.cards import BLACKJACK, RANKS, SUITS, Card, hard_total, read_cards, total
from cutcard.rules.errors import Refusal
from cutcard.rules.game import MAIN, SEATS, Game, Move
from cutcard.rules.multipliers import MultiplierCard, Multipliers, Reveal
from cutcard.rules.side_bets import Looks, best_of
from cutcard.studies.exposure.stakes import least_stake
from cutcard.studies.exposure.winning_lines import play_idly, shoe_for

_SEAT = SEATS[len(SEATS) // 2]
_REVEALED = read_cards("Ks 7d 4h 9c Ah 2s Jd")  # The seat is dealt the first.


@dataclass(frozen=True, slots=True)
class Example:
    id: str
    title: str
    about: str
    cards: tuple[Card, ...]  # Those that make it what it is.
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class _Candidate:
    id: str
    title: str
    about: str
    seat: Sequence[Card]
    dealer: Sequence[Card]
    shows: Callable[[Event], bool]
    reveal: Reveal = ()
    side_bet: str | None = None
    draws_by: Move = Move.HIT
    looks_at: Looks = Looks.SEAT


def examples(game: Game) -> list[Example]:
    """Staked within the game's limits."""
    candidates = [*_of_hands(game), *_of_side_bets(game)]
    if game.multipliers:
        candidates[:0] = _of_multipliers(game.multipliers)
    found: dict[str, Example] = {}
    for candidate in candidates:
        if candidate.id not in found and (example := _tried(game, candidate)):
            found[candidate.id] = example
    return list(found.values())


def _of_multipliers(multipliers: Multipliers) -> Iterator[_Candidate]:
    """Each kind of round that has a name, and the commonest of the rest."""
    kinds = {id: kind for id, kind in multipliers.rounds.items() if kind.weight and kind.cards}
    unnamed = [id for id, kind in kinds.items() if not kind.name]
    usual = max(unnamed, key=lambda id: kinds[id].weight, default=None)
    for id, kind in sorted(kinds.items(), key=lambda each: not each[1].name):
        if kind.name or id == usual:
            times = cycle(sorted(multipliers.values(kind), reverse=True))
            reveal = tuple(map(MultiplierCard, _REVEALED[: kind.cards], times))
            wins = f"The hand holds a ×{reveal[0].times} card, and wins."
            yield _Candidate(
                f"rounds/{id}",
                kind.name or "A multiplier",
                f"{multipliers.describe(kind)}. {wins}" if kind.name else wins,
                seat=(_REVEALED[0], Card("Qh")),
                dealer=read_cards("9d 8c"),
                shows=_revealing(kind.name, reveal),
                reveal=reveal,
            )


def _of_hands(game: Game) -> Iterator[_Candidate]:
    if game.charlie and (hand := _charlie(game, ())):
        yield _Candidate(
            "charlie",
            f"{game.charlie}-card Charlie",
            f"{game.charlie} cards without a bust win, whatever the dealer's total.",
            hand,
            read_cards("Kh Qd"),
            _settling(Reason.CHARLIE),
        )
    if game.three_card_bust_pushes:
        yield _Candidate(
            "three-card-bust",
            "Three-card push",
            "The dealer busts on exactly three cards, and a standing hand pushes.",
            read_cards("Ts 9h"),
            read_cards("6d Qc 8s"),
            _settling(Reason.THREE_CARD_BUST),
            looks_at=Looks.DEALER_HAND,
        )
    if game.double_returned_against_ten:
        yield _Candidate(
            "double-returned",
            "Double returned",
            "The dealer has blackjack with a ten up, and takes only the first bet.",
            read_cards("6h 5c 9d"),
            read_cards("Qc As"),
            _settling(Reason.DOUBLE_RETURNED),
            draws_by=Move.DOUBLE,
            looks_at=Looks.DEALER_HAND,
        )


def _of_side_bets(game: Game) -> Iterator[_Candidate]:
    for id, bet in game.side_bets.items():
        top = best_of(bet.prizes)
        if top and (shoe := shoe_for(game, id, top)):
            # The seat stands, so it gets a hand to stand on unless the line needs its cards.
            for seat in (read_cards("Js 9c"), (shoe[0], shoe[2])):
                yield _Candidate(
                    f"side-bets/{id}/top",
                    top.line.name,
                    f"The top line of {bet.name}, which pays {top.odds}.",
                    seat,
                    (shoe[1], *shoe[3:]),
                    _settling(Reason.LINE, id, top.line.name),
                    side_bet=id,
                    looks_at=bet.looks_at,
                )
        if bust := bet.pushes_if_seat_busts_with:
            yield _Candidate(
                f"side-bets/{id}/push",
                f"Push on {bust}",
                f"The seat busts with exactly {bust}, and {bet.name} comes back.",
                read_cards(f"Ks {RANKS[bust - 21]}h Qd"),
                read_cards("9c 8d"),
                _settling(Reason.SEAT_BUST_PUSH, id),
                side_bet=id,
            )


def _tried(game: Game, candidate: _Candidate) -> Example | None:
    try:
        round = _played(game, candidate)
    except Refusal:
        return None
    if not any(map(candidate.shows, round.events)):
        return None
    cards = tuple(shown.card for shown in candidate.reveal)
    cards = cards or cards_looked_at(candidate.looks_at, round.hands[0].cards, round.dealer)
    return Example(candidate.id, candidate.title, candidate.about, cards, round.events)


def _played(game: Game, candidate: _Candidate) -> Round:
    (first, second, *draws), (upcard, hole_card, *dealer_draws) = candidate.seat, candidate.dealer
    shoe = [first, upcard, second, hole_card, *draws, *dealer_draws]
    game.check_cards(shoe)
    reveal = candidate.reveal or _passing_reveal(game, candidate.seat)
    moves = [candidate.draws_by] * len(draws)
    return play_idly(game, _bets(game, candidate.side_bet), shoe, reveal, moves)[0]


def _bets(game: Game, side_bet: str | None) -> list[Bet]:
    """Ten times the least main bet where the limits have room, and the least side bet."""
    side = []
    if side_bet:
        seat = _SEAT if game.side_bets[side_bet].per == "seat" else None
        side = [Bet(side_bet, least_stake(game, side_bet), seat)]
    least, beside = least_stake(game, MAIN), sum(bet.amount for bet in side)
    most = min(game.limits.main.max, game.limits.table_max - beside)
    wanted = max(10, ceil(beside / least))  # The main bet may cap the side bet.
    return [Bet(MAIN, least * max(min(wanted, most // least), 1), _SEAT), *side]


def _passing_reveal(game: Game, hand: Sequence[Card]) -> Reveal:
    """The commonest kind of round, with cards that this hand does not hold."""
    if game.multipliers is None:
        return ()
    kind = max(game.multipliers.drawn_rounds, key=lambda kind: kind.weight)
    spare = [card for card in read_cards("Jh 7c 8d 5s Tc 9s Kd 6c Qs 4d") if card not in hand]
    times = cycle(game.multipliers.values(kind))
    return tuple(map(MultiplierCard, spare[: kind.cards], times))


def _charlie(game: Game, hand: tuple[Card, ...]) -> tuple[Card, ...] | None:
    """Small cards, as mixed as they can be, that reach 21 no sooner than the last."""
    to_come = game.charlie - len(hand)
    if not to_come:
        return hand
    if total(hand).points == BLACKJACK:
        return None
    room, used = BLACKJACK - hard_total(hand), Counter(card.points for card in hand)
    left = [points for points in range(1, 10) for _ in range(4 * game.decks - used[points])]
    if sum(left[:to_come]) > room:
        return None
    for points in sorted(set(left), key=lambda n: (n > room / to_come + 1, used[n], -n)):
        card = Card(RANKS[points - 1] + SUITS[(points + used[points]) % len(SUITS)])
        if points <= room and (found := _charlie(game, (*hand, card))):
            return found
    return None


def _revealing(name: str | None, reveal: Reveal) -> Callable[[Event], bool]:
    return lambda event: event == MultipliersRevealed(name, reveal)


def _settling(reason: Reason, bet: str = MAIN, line: str | None = None) -> Callable[[Event], bool]:
    return lambda e: isinstance(e, Settled) and (e.reason, e.bet, e.line) == (reason, bet, line)
