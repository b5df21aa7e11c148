"""A game's rules in words, written from its rule file."""

from collections.abc import Iterator
from fractions import Fraction

from cutcard.rules.condition_wording import card_in_words
from cutcard.rules.errors import counted, listed
from cutcard.rules.game import MAIN, Game
from cutcard.rules.main_bet.wording import (
    blackjack_odds,
    dealer_blackjack_rule,
    line_rules,
    move_rules,
    payout_rule,
)
from cutcard.rules.multipliers import Multipliers
from cutcard.rules.odds import EVEN_MONEY
from cutcard.rules.side_bets import Looks, SideBet

_UNEXPLAINED_WEIGHTS = (
    "The figures hold only for this rule file's own multiplier weights, so they are no check of "
    "any other game."
)
_LOOKS_AT = {
    Looks.SEAT: "the seat's first two cards",
    Looks.SEAT_AND_UPCARD: "the seat's first two cards and the dealer's up-card",
    Looks.SEAT_AND_DEALER: "the seat's first two cards and the dealer's first two",
    Looks.SEAT_HAND: "the seat's finished hand, or the first of them after a split",
    Looks.UPCARD: "the dealer's up-card",
    Looks.DEALER_FIRST_TWO: "the dealer's first two cards",
    Looks.DEALER_HAND: "the dealer's finished hand, which is always played out for it",
}
_OF_THE_PLAY = {
    "free_stakes": "the free stakes that the seat is given",
    "main_bet": "the result of the seat's main bet, all hands together",
}


def dealer_rule(game: Game) -> str:
    return "Dealer hits soft 17" if game.dealer_hits_soft_17 else "Dealer stands on all 17s"


def decks(game: Game) -> str:
    return counted(game.decks, "deck")


def missing_ranks(game: Game) -> str:
    """Such as `no 10s`; empty for full decks."""
    ranks = [f"{card_in_words(rank)}s" for rank in game.removed_ranks.split()]
    return f"no {listed(ranks)}" if ranks else ""


def top_prize(game: Game) -> str:
    """The one figure that a game is advertised by."""
    if game.multipliers and game.multipliers.possible_values:
        return f"Up to ×{max(game.multipliers.possible_values)}"
    odds = [prize.odds for bet in game.side_bets.values() for prize in bet.prizes]
    blackjack = blackjack_odds(game)
    odds += [line.odds for line in game.main_lines if line.odds > max(blackjack, EVEN_MONEY)]
    if odds:
        return f"Up to {max(odds)}"
    return "Both cards face up" if game.dealer_cards_face_up else f"Blackjack pays {blackjack}"


def assumptions(game: Game, bet: str | None = MAIN) -> list[str]:
    """What a bet's figures rest on, to be shown beside them. The main bet's cover the game.

    None gives only what every figure rests on.
    """
    said = [game.assumptions]
    if bet == MAIN and (multipliers := game.multipliers):
        said = [multipliers.assumptions or _UNEXPLAINED_WEIGHTS, *said, _poor_multipliers(game)]
    return [sentence for sentence in said if sentence]


def _poor_multipliers(game: Game) -> str | None:
    """They look like prizes, but replace odds that were as good or better."""
    values = sorted(game.multipliers.possible_values) if game.multipliers else []
    win, blackjack = EVEN_MONEY.profit + 1, game.blackjack_pays.profit + 1
    effects = {
        "cuts the pay of an ordinary win": [times for times in values if times < win],
        "adds nothing to an ordinary win": [times for times in values if times == win],
        "cuts a blackjack's pay": [times for times in values if times < blackjack],
    }
    said = [
        f"{listed(f'×{times}' for times in which)} {effect}"
        for effect, which in effects.items()
        if which
    ]
    if not said:
        return None
    return (
        f"A multiplier includes the stake. Held alone, {listed(said, 'and')}, so such a card can "
        "raise the house edge."
    )


def table_rules(game: Game) -> Iterator[str]:
    yield from rules_of_play(game)
    yield from line_rules(game)


def rules_of_play(game: Game) -> Iterator[str]:
    """All but the main bet's lines."""
    when = f"once {game.penetration * 100:g}% is dealt" if game.penetration else "every round"
    short = f" of {len(game.deck)} cards, with {missing_ranks(game)}" if game.removed_ranks else ""
    yield f"{decks(game)}{short}, shuffled {when}."
    yield f"The table has {counted(game.seats, 'seat')}."
    yield payout_rule(game)
    yield f"{dealer_rule(game)}."
    if game.insurance:
        yield f"Insurance, against an ace, costs half the main bet and pays {game.insurance}."
    else:
        yield "There is no insurance."
    yield dealer_blackjack_rule(game)
    yield from move_rules(game)


def multiplier_rules() -> Iterator[str]:
    yield "Multiplier cards are drawn from a separate deck once the bets are final."
    yield (
        "A winning hand that holds one, by rank and suit, is paid its whole bet times the "
        "multiplier, stake included, in place of the usual odds."
    )
    yield "Multipliers in one hand add up; a card held twice counts once."
    yield "The dealer's cards and side bets are never multiplied."


def round_frequencies(multipliers: Multipliers) -> Iterator[tuple[str, str]]:
    """Each kind of round, and how often it comes."""
    weights = sum(kind.weight for kind in multipliers.drawn_rounds)
    for kind in multipliers.drawn_rounds:
        shows = multipliers.describe(kind)
        yield f"{kind.name}: {shows}" if kind.name else shows, _chance(kind.weight, weights)


def mix_frequencies(multipliers: Multipliers) -> Iterator[tuple[str, str]]:
    """Each multiplier of the mix, and how often a card draws it."""
    weights = sum(entry.weight for entry in multipliers.mix)
    for entry in multipliers.mix:
        if entry.weight:
            yield f"×{entry.times}", _chance(entry.weight, weights)


def _chance(weight: int, of: int) -> str:
    rare = Fraction(weight, of) < Fraction(1, 100)
    return f"1 in {of / weight:,.0f}" if rare else f"{100 * weight / of:.4g}%"


def side_bet_rules(bet: SideBet) -> Iterator[str]:
    yield f"Judged on {_judged_on(bet)}. Only the best line pays."
    if terms := bet.after_deal:
        yield "Placed after the deal, until the hole card is shown. One a seat, and final."
        if times := terms.max_times_main_bet:
            yield f"At most {f'{times} times ' if times > 1 else ''}the seat's main bet."
    if bet.pushes_if_seat_busts_with:
        yield f"It pushes if the seat busts with exactly {bet.pushes_if_seat_busts_with}."


def _judged_on(bet: SideBet) -> str:
    asked = {
        test for line in bet.lines for case in line.when.cases for t in case for test in t.given
    }
    play = [said for test, said in _OF_THE_PLAY.items() if test in asked]
    cards = [_LOOKS_AT[bet.looks_at]] if not play or asked - _OF_THE_PLAY.keys() else []
    return ", and on ".join([*cards, *play])
