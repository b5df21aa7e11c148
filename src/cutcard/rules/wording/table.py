"""What a table is known by, in words: its own rules, its multipliers and its assumptions."""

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
from cutcard.rules.wording.topics import Sentence, Topic

MULTIPLIER_TERMS: tuple[Sentence, ...] = (
    (
        Topic.REVEAL,
        "Multiplier cards come from a deck of their own after betting, so no two are alike.",
    ),
    (
        Topic.MULTIPLIER,
        "A winning hand that holds a multiplier card, by rank and suit, is paid its whole bet "
        "times the multiplier, stake included, in place of the usual odds.",
    ),
    (Topic.MULTIPLIER, "Multipliers in one hand add up; a card held twice counts once."),
    (Topic.REVEAL, "They do nothing for the dealer's hand or for a side bet."),
)
_UNEXPLAINED_WEIGHTS = (
    "The figures hold only for this rule file's own multiplier weights, so they are no check of "
    "any other game."
)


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
    yield shoe_rule(game)
    yield seats_rule(game)
    yield payout_rule(game)
    yield drawing_rule(game)
    yield insurance_rule(game)
    yield dealer_blackjack_rule(game)
    yield from move_rules(game)


def shoe_rule(game: Game) -> str:
    when = f"once {game.penetration * 100:g}% is dealt" if game.penetration else "every round"
    short = f" of {len(game.deck)} cards, with {missing_ranks(game)}" if game.removed_ranks else ""
    return f"{decks(game)}{short}, shuffled {when}."


def seats_rule(game: Game) -> str:
    return f"The table has {counted(game.seats, 'seat')}."


def drawing_rule(game: Game) -> str:
    if game.dealer_hits_soft_17:
        return "The dealer hits 16 or less, hits soft 17, and stands on any other total."
    return "The dealer hits 16 or less, and stands on all 17s and higher."


def insurance_rule(game: Game) -> str:
    if not game.insurance:
        return "There is no insurance."
    return f"Insurance, against an ace, costs half the main bet and pays {game.insurance}."


def multiplier_rules() -> Iterator[str]:
    return (text for _, text in MULTIPLIER_TERMS)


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
