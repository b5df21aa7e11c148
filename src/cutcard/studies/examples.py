"""Example rounds of whatever is rare or odd in a game, each played by the engine.

A rule file may make one impossible, or hide it from the search; it is then left out.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice, product
from math import ceil
from random import Random
from typing import Any, NamedTuple

from cutcard.engine.bets import Bet
from cutcard.engine.events import Event, FreeStaked, Reason, Settled
from cutcard.engine.settlement import cards_looked_at
from cutcard.rules.cards import Card, hard_total, read_cards
from cutcard.rules.errors import Refusal
from cutcard.rules.game import MAIN, USUAL_SEATS, Game, Move
from cutcard.rules.main_bet.lines import HandCondition, HandTests, LineTests, MainLine
from cutcard.rules.main_bet.moves import surrenders_early
from cutcard.rules.main_bet.wording import line_in_words, worded
from cutcard.rules.multipliers import MultiplierCard, Multipliers, Reveal, RoundKind
from cutcard.rules.side_bets import Looks, best_of
from cutcard.studies.exposure.staging import Seat, Staging, play_idly
from cutcard.studies.exposure.stakes import least_stake
from cutcard.studies.exposure.winning_lines import staging_for
from cutcard.studies.hand_search import HandSearch

_MOST_LINES = 9
_MOST_PLAYED = 40  # Rounds, for each example.
_SMALL, _LARGE = ("2-4",), ("9", "ten-value")

_Case = tuple[HandTests, ...]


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
    moves: Sequence[Move] | None = None  # Or it hits for each further card.
    looks_at: Looks = Looks.SEAT


@dataclass(frozen=True, slots=True)
class _Topic:
    """Something about the main bet, whose cards are yet to be found."""

    id: str
    title: str
    about: str
    cases: Sequence[_Case]  # The hand passes one of these, and is played on by `then`.
    shows: Callable[[Event], bool]
    then: tuple[Move, ...] = ()
    draws: tuple[str, ...] = _LARGE  # The cards that those moves bring.
    kind: RoundKind | None = None  # Of the reveal, if the hand holds a multiplier card.


class StagedExample(NamedTuple):
    example: Example
    staging: Staging  # To deal it again, at a fuller table.
    side_bet: str | None


def examples(game: Game) -> list[Example]:
    """Staked within the game's limits."""
    return [each.example for each in staged_examples(game)]


def staged_examples(game: Game) -> list[StagedExample]:
    search = HandSearch(game)
    topics = [*_of_lines(game), *_of_moves(game), *_of_dealer_blackjacks(game)]
    if game.multipliers:
        topics[:0] = _of_multipliers(game.multipliers)
    found: dict[str, StagedExample] = {}
    for candidates in (*(_dealt(game, topic, search) for topic in topics), _of_side_bets(game)):
        for candidate in candidates:
            if candidate.id not in found and (example := _tried(game, candidate)):
                found[candidate.id] = example
                if not candidate.side_bet:
                    break
    return list(found.values())


def _of_multipliers(multipliers: Multipliers) -> Iterator[_Topic]:
    """Each kind of round that has a name, and the commonest of the rest."""
    kinds = {id: kind for id, kind in multipliers.rounds.items() if kind.weight and kind.cards}
    unnamed = [id for id, kind in kinds.items() if not kind.name]
    usual = max(unnamed, key=lambda id: kinds[id].weight, default=None)
    for id, kind in sorted(kinds.items(), key=lambda each: not each[1].name):
        if kind.name or id == usual:
            wins = f"The hand holds a ×{max(multipliers.values(kind))} card, and wins."
            yield _Topic(
                f"rounds/{id}",
                kind.name or "A multiplier",
                f"{multipliers.describe(kind)}. {wins}" if kind.name else wins,
                [_case(count=2, hard_total=20, result="win"), _case(result="win")],
                lambda event: isinstance(event, Settled) and event.multiplier is not None,
                kind=kind,
            )


def _of_lines(game: Game) -> Iterator[_Topic]:
    multipliers = game.multipliers
    kinds = [kind for kind in multipliers.drawn_rounds if kind.cards] if multipliers else []
    lines = [(line, cases) for line in game.main_lines if (cases := _cases_to_show(line))]
    for line, cases in lines[:_MOST_LINES]:
        is_written = line.reason is Reason.LINE
        is_multiplied = any(tests.given.get("multiplied") for tests in cases[0])
        yield _Topic(
            f"lines/{line.name}" if is_written else line.reason,
            line.name,
            line_in_words(worded(game, line), is_named=False),
            cases,
            _settling(line.reason, MAIN, line.name if is_written else None),
            kind=max(kinds, key=lambda kind: kind.weight, default=None) if is_multiplied else None,
        )


def _cases_to_show(line: MainLine) -> Sequence[_Case]:
    """A blackjack is news only if it beats the dealer's."""
    if line.when.given != {"blackjack": True}:
        return line.when.cases
    return [_case(blackjack=True, dealer_blackjack=True)] if line.against_blackjack else []


def _of_moves(game: Game) -> Iterator[_Topic]:
    def is_free(event: Event) -> bool:
        return isinstance(event, FreeStaked)

    if game.free_double_when is not None:
        about = "The house puts up the double, and pays on it if the hand wins."
        cases = _hands_to_double(game.free_double_when)
        yield _Topic("free-double", "Free double", about, cases, is_free, (Move.DOUBLE,))
    if game.free_split_when is not None:
        about = "The house puts up the stake of the second hand."
        pairs = _case(cards="8 8"), _case(count=2, same_rank=True)
        cases = [(*case, *pair) for pair in pairs for case in game.free_split_when.cases]
        yield _Topic("free-split", "Free split", about, cases, is_free, (Move.SPLIT,))
    cases = _hands_to_double(game.double_when)
    if game.max_doubles > 1:
        about = "A doubled hand doubles its whole stake again, for one more card."
        then, shows = (Move.DOUBLE, Move.DOUBLE), _settling(Reason.HIGHER)
        yield _Topic("redouble", "Redouble", about, cases, shows, then, ("3-5",))
    if game.rescue:
        about = "The double draws badly, and the hand is given up for half of its stake."
        then, shows = (Move.DOUBLE, Move.RESCUE), _settling(Reason.RESCUE)
        yield _Topic("rescue", "Rescue", about, cases, shows, then, _SMALL)


def _of_dealer_blackjacks(game: Game) -> Iterator[_Topic]:
    blackjack = _case(dealer_blackjack=True)
    if surrenders_early(game):
        yield _Topic(
            "early-surrender",
            "Early surrender",
            "The dealer has blackjack, and the seat still keeps half of its bet.",
            [(*_case(count=2, hard_total=16), *blackjack)],
            _settling(Reason.SURRENDER),
            (Move.SURRENDER,),
        )
    if game.peek != "ace-and-ten":
        is_kept = game.blackjack_takes != "all" or game.double_returned_against_ten
        fate, takes = ("returned", "only the first bet") if is_kept else ("lost", "the double too")
        yield _Topic(
            f"double-{fate}",
            f"Double {fate}",
            f"The dealer turns over a blackjack, and takes {takes}.",
            [(*case, *blackjack) for case in _hands_to_double(game.double_when)[:1]],
            _settling(Reason.DOUBLE_RETURNED if is_kept else Reason.DEALER_BLACKJACK),
            (Move.DOUBLE,),
            ("7-9",),
        )
    if game.blackjack_takes == "original":
        yield _Topic(
            "bet-returned",
            "Split bet returned",
            "The dealer turns over a blackjack, and takes only the seat's opening bet.",
            [(*_case(count=2, same_rank=True), *blackjack)],
            _settling(Reason.BET_RETURNED),
            (Move.SPLIT,),
        )


def _case(**tests: Any) -> _Case:
    return (LineTests.model_validate(tests),)


def _hands_to_double(when: HandCondition) -> list[_Case]:
    """Those that a player would double come first."""
    likely = _case(count=2, total=11), _case(total={"max": 19})
    return [(*case, *hand) for hand in likely for case in when.cases]


def _dealt(game: Game, topic: _Topic, search: HandSearch) -> Iterator[_Candidate]:
    rounds = ((case, found) for case in topic.cases for found in search.rounds(case))
    for case, (hand, seat, moves, dealer) in islice(rounds, _MOST_PLAYED):
        to_draw = topic.then.count(Move.DOUBLE) + 2 * topic.then.count(Move.SPLIT)
        drawn = tuple(search.card(*topic.draws) for _ in range(to_draw))
        is_of_dealer = any(tests.asks("dealer", "dealer_blackjack") for tests in case)
        yield _Candidate(
            topic.id,
            topic.title,
            topic.about,
            (*seat, *drawn),
            dealer,
            topic.shows,
            _reveal(game, topic.kind, hand[:1], hand) if topic.kind else (),
            moves=(*moves, *topic.then),
            looks_at=Looks.DEALER_HAND if is_of_dealer else Looks.SEAT,
        )


def _of_side_bets(game: Game) -> Iterator[_Candidate]:
    for id, bet in game.side_bets.items():
        top = best_of(bet.prizes)
        if top and (staging := staging_for(game, id, top)):
            title, about = top.line.name, f"The top line of {bet.name}, which pays {top.odds}."
            if len(bet.prizes) == 1:
                title, about = bet.name, f"This side bet wins, and pays {top.odds}."
            # The seat stands, so it gets a hand to stand on unless the line needs its cards.
            for seat, moves in ((read_cards("Js 9c"), ()), *staging.seats):
                yield _Candidate(
                    f"side-bets/{id}/top",
                    title,
                    about,
                    seat,
                    staging.dealer,
                    _settling(Reason.LINE, id, top.line.name),
                    side_bet=id,
                    moves=moves,
                    looks_at=bet.looks_at,
                )
        if (bust := bet.pushes_if_seat_busts_with) and (hand := _bust_with(game, bust)):
            yield _Candidate(
                f"side-bets/{id}/push",
                f"Push on {bust}",
                f"The seat busts with exactly {bust}, and {bet.name} comes back.",
                hand,
                _high_cards(game, "c")[:2],
                _settling(Reason.SEAT_BUST_PUSH, id),
                side_bet=id,
            )


def _tried(game: Game, candidate: _Candidate) -> StagedExample | None:
    staging = _staging(game, candidate)
    try:
        game.check_cards(staging.shoe)
        bets, moves = _bets(game, candidate.side_bet), staging.seats[0].moves
        round, actions = play_idly(game, bets, staging.shoe, staging.reveal, moves)
    except Refusal:
        return None
    unmade = Counter(map(str, candidate.moves or ())) - Counter(actions)
    if unmade.keys() - {Move.STAND} or not any(map(candidate.shows, round.events)):
        return None
    cards = tuple(shown.card for shown in candidate.reveal)
    hand = round.hands[0].cards if len(round.hands) == 1 else round.first_two_cards(*round.seats)
    cards = cards or cards_looked_at(candidate.looks_at, hand, round.dealer)
    example = Example(candidate.id, candidate.title, candidate.about, cards, round.events)
    return StagedExample(example, staging, candidate.side_bet)


def _staging(game: Game, candidate: _Candidate) -> Staging:
    moves = [Move.HIT] * len(candidate.seat[2:]) if candidate.moves is None else candidate.moves
    reveal = candidate.reveal or _passing_reveal(game, candidate.seat)
    return Staging(tuple(candidate.dealer), (Seat(tuple(candidate.seat), tuple(moves)),), reveal)


def _bets(game: Game, side_bet: str | None) -> list[Bet]:
    """Ten times the least main bet where the limits have room, and the least side bet."""
    side, middle = [], (min(game.seats, USUAL_SEATS) + 1) // 2  # One player may be shown only five.
    if side_bet:
        seat = middle if game.side_bets[side_bet].per == "seat" else None
        side = [Bet(side_bet, least_stake(game, side_bet), seat)]
    least, beside = least_stake(game, MAIN), sum(bet.amount for bet in side)
    most = min(game.limits.main.max, game.limits.table_max - beside)
    wanted = max(10, ceil(beside / least))  # The main bet may cap the side bet.
    return [Bet(MAIN, least * max(min(wanted, most // least), 1), middle), *side]


def _passing_reveal(game: Game, hand: Sequence[Card]) -> Reveal:
    """The commonest kind of round, with cards that this hand does not hold."""
    if game.multipliers is None:
        return ()
    kind = max(game.multipliers.drawn_rounds, key=lambda kind: kind.weight)
    return _reveal(game, kind, (), hand)


def _reveal(game: Game, kind: RoundKind, held: Sequence[Card], hand: Sequence[Card]) -> Reveal:
    """Of the hand's cards it shows only those `held`, which get the largest multipliers."""
    spare = [card for card in Random(0).sample(game.deck, len(game.deck)) if card not in hand]
    times = sorted(game.multipliers.values(kind), reverse=True) if game.multipliers else []
    return tuple(map(MultiplierCard, [*held, *spare][: kind.cards], cycle(times)))


def _high_cards(game: Game, suit: str) -> list[Card]:
    return sorted((card for card in game.deck if card.suit == suit), key=lambda card: -card.points)


def _bust_with(game: Game, points: int) -> tuple[Card, ...] | None:
    hands = product(*(_high_cards(game, suit) for suit in "shd"))
    return next((hand for hand in hands if hard_total(hand) == points), None)


def _settling(reason: Reason, bet: str = MAIN, line: str | None = None) -> Callable[[Event], bool]:
    return lambda e: isinstance(e, Settled) and (e.reason, e.bet, e.line) == (reason, bet, line)
