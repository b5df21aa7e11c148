"""The main bet's rules in words: its lines, and what a hand may do."""

from collections.abc import Iterator
from typing import NamedTuple

from cutcard.rules.cards import read_cards
from cutcard.rules.condition_wording import hand_in_words
from cutcard.rules.errors import listed
from cutcard.rules.game import Game, Move
from cutcard.rules.main_bet.hand import Holding, Stake
from cutcard.rules.main_bet.lines import HandTests, MainLine
from cutcard.rules.main_bet.settling import verdict
from cutcard.rules.odds import LOSE, PUSH, Odds

_BLACKJACK, _TIE = {"blackjack": True}, {"result": "tie"}
_MOST_NAMED = 3
_TIMES = {2: "twice", 3: "three times"}


class WordedLine(NamedTuple):
    name: str
    odds: Odds
    hand: str  # Such as "a five-card 21, not doubled".
    at_once: bool
    proviso: str  # What a dealer blackjack does to it, if that needs saying.


def blackjack_odds(game: Game) -> Odds:
    """Of a plain blackjack. A line may pay it in place of `blackjack_pays`."""
    dealer = read_cards("9d 8s")
    return Odds(verdict(game, Holding(read_cards("Ac Qh"), Stake(), dealer[0]), dealer).profit)


def tie_odds(game: Game) -> Odds:
    ties = (line.odds for line in game.main_lines if line.when.given == _TIE)
    return next(ties, PUSH)


def worded_lines(game: Game) -> list[WordedLine]:
    """In the order that they are tried, less the one that only gives a blackjack its odds."""
    return [
        worded(game, line)
        for line in game.main_lines
        if line.when.given != _BLACKJACK or line.against_blackjack or line.odds <= PUSH
    ]


def special_lines(game: Game) -> list[WordedLine]:
    """Those that a pay table shows beside the odds of a blackjack, a win and a tie."""
    lines = (line for line in game.main_lines if line.when.given not in (_BLACKJACK, _TIE))
    return [worded(game, line) for line in lines]


def worded(game: Game, line: MainLine) -> WordedLine:
    return WordedLine(line.name, line.odds, _hand(game, line), line.at_once, _proviso(game, line))


def _hand(game: Game, line: MainLine) -> str:
    given = dict(line.when.given)
    if not game.multipliers and given.get("multiplied") is False:
        del given["multiplied"]
    return hand_in_words(given)


def _proviso(game: Game, line: MainLine) -> str:
    if not line.against_blackjack:
        is_at_risk = line.at_once and line.odds >= PUSH and hides_blackjack(game)
        return "unless the dealer has blackjack" if is_at_risk else ""
    is_played = all(any(map(_needs_a_move, case)) for case in line.when.cases)
    return "" if is_played and not hides_blackjack(game) else "even against a dealer blackjack"


def _needs_a_move(tests: HandTests) -> bool:
    least = max(len(tests.cards or ()), tests.count.min if tests.count else 0)
    return bool(least > 2 or tests.doubled or tests.split or tests.split_aces)


def hides_blackjack(game: Game) -> bool:
    """Whether hands may be played against one."""
    return game.peek != "ace-and-ten" and not game.dealer_cards_face_up


def payout_rule(game: Game) -> str:
    ties = tie_odds(game)
    tie = {PUSH: "push", LOSE: "lose"}.get(ties, f"pay {ties}")
    return f"A win pays 1 to 1, a blackjack {blackjack_odds(game)}, and equal totals {tie}."


def line_rules(game: Game) -> Iterator[str]:
    lines = worded_lines(game)
    if len(lines) > _MOST_NAMED:
        yield "A hand is settled by the first of these lines that fits it, if any does."
    yield from map(line_in_words, lines)
    if any(line.odds <= PUSH and line.when.asks("dealer") for line in game.main_lines):
        paid = dict.fromkeys(line.name for line in game.main_lines if line.at_once)
        names = listed(paid, "and") if len(paid) <= _MOST_NAMED else "Lines that pay at once"
        yield f"{names} {'is' if len(paid) == 1 else 'are'} paid whatever the dealer draws."


def line_in_words(line: WordedLine, is_named: bool = True) -> str:
    at_once, proviso = " at once" * line.at_once, line.proviso and f", {line.proviso}"
    if line.odds > PUSH and line.hand.startswith(f"a {line.name.lower()}"):
        hand = f"A{line.hand[1:]}{',' * (',' in line.hand)}"
        return f"{hand} pays {line.odds}{at_once}{proviso}."
    pays = {PUSH: "a push", LOSE: "a loss"}.get(line.odds, f"pays {line.odds}")
    on = f"on {line.hand}".replace("on any hand when", "when")
    start = f"{line.name}: {pays}" if is_named else pays.capitalize()
    return f"{start}{at_once} {on}{proviso}."


def dealer_blackjack_rule(game: Game) -> str:
    if game.dealer_cards_face_up:
        return "Both of the dealer's cards are dealt face up, and a blackjack ends the round."
    if game.peek == "ace-and-ten":
        return "The dealer peeks for blackjack under an ace or a ten-value card."
    peeks = "does not peek" if game.peek == "never" else "peeks under an ace only"
    if game.blackjack_takes == "all" and game.double_returned_against_ten:
        under_ace = " With an ace up it takes both." if game.peek == "never" else ""
        return (
            f"The dealer {peeks}. Blackjack with a ten up takes split bets, but a double is "
            f"returned unless the hand has bust.{under_ace}"
        )
    which = "a dealer blackjack" if game.peek == "never" else "blackjack with a ten up"
    takes = {
        "all": "doubles and splits too",
        "original": "only the seat's opening bet, even if its hands have bust",
        "one-a-hand": "one bet from each hand, so a double is returned unless the hand has bust",
    }
    return f"The dealer {peeks}: {which} takes {takes[game.blackjack_takes]}."


def move_rules(game: Game) -> Iterator[str]:
    return (text for _, text in rules_by_move(game))


def rules_by_move(game: Game) -> Iterator[tuple[Move, str]]:
    if hands := _written(game, Move.HIT):
        yield Move.HIT, f"Hit on {hands}. No other hand may hit."
    yield from [(Move.DOUBLE, "No doubling.")] if game.double_on == "none" else _doubles(game)
    yield Move.SPLIT, _splitting(game)
    yield from _free_stakes(game)
    if game.surrender != "none":
        yield Move.SURRENDER, _surrendering(game)


def _written(game: Game, move: Move, noun: str = "hand") -> str | None:
    """The hands that a move is for, unless they are the usual ones."""
    key = f"{move}_when"
    given = getattr(game, key).given
    return None if given == Game.model_fields[key].default.given else hand_in_words(given, noun)


def _doubles(game: Game) -> Iterator[tuple[Move, str]]:
    yield Move.DOUBLE, _doubling(game)
    if game.max_doubles > 1:
        often = f"A hand may be doubled {_TIMES[game.max_doubles]}."
        yield Move.DOUBLE, f"{often} Each redouble doubles its whole stake, for one more card."
    if game.rescue:
        gives_up = "Rescue gives up a doubled hand that is under 21"
        yield Move.RESCUE, f"{gives_up}, and returns half of its stake."


def _doubling(game: Game) -> str:
    hands = _written(game, Move.DOUBLE)
    if game.double_on != "any":
        totals = hand_in_words(game.needs[Move.DOUBLE][-1].when.given)
        hands = f"{totals}, with {hands}" if hands else totals
    after_split = ""
    if game.max_split_hands > 1 and not game.double_after_split:
        after_split = ", but not after a split"
    elif game.max_split_hands > 1 and not game.double_when.asks("split", "split_aces"):
        after_split = ", after a split too"
    return f"Double on {hands or 'any two cards'}{after_split}."


def _splitting(game: Game) -> str:
    if game.max_split_hands == 1:
        return "No splitting."
    often = "once" if game.max_split_hands == 2 else f"into up to {game.max_split_hands} hands"
    draws = "may play on" if game.hit_when.asks("split", "split_aces") else "may draw"
    aces = draws if game.hit_split_aces else "get one card each"
    if game.max_split_hands > 2:
        aces += " and may be split again" if game.resplit_aces else " and are not split again"
    pairs = _written(game, Move.SPLIT, "pair") or "two cards of equal value"
    return f"Split {pairs}, {often}. Split aces {aces}."


def _free_stakes(game: Game) -> Iterator[tuple[Move, str]]:
    if game.free_double_when is not None:
        yield Move.DOUBLE, f"A double is free on {hand_in_words(game.free_double_when.given)}."
    if game.free_split_when is not None and game.max_split_hands > 1:
        yield Move.SPLIT, f"A split is free on {hand_in_words(game.free_split_when.given, 'pair')}."
    if game.has_free_stakes:
        last = Move.DOUBLE if game.free_split_when is None else Move.SPLIT
        yield (
            last,
            "The house puts up a free stake: it is paid if its hand wins, and costs nothing.",
        )


def _surrendering(game: Game) -> str:
    hands = _written(game, Move.SURRENDER) or "the first two cards"
    terms = {
        "late": " unless the dealer has blackjack",
        "early": ", even against a dealer blackjack",
        "early-ten": ", even against a dealer blackjack, but is not offered against an ace",
    }[game.surrender]
    is_moot = game.dealer_cards_face_up
    return f"Surrender, on {hands}, returns half{'' if is_moot else terms}."
