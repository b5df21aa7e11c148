"""A game's rules in words, written from its rule file."""

from collections.abc import Iterator
from fractions import Fraction

from cutcard.rules.errors import counted, listed
from cutcard.rules.game import INSURANCE_PAYS, MAIN, Game
from cutcard.rules.multipliers import Multipliers
from cutcard.rules.odds import EVEN_MONEY
from cutcard.rules.side_bets import Looks, SideBet

_UNEXPLAINED_WEIGHTS = (
    "The figures hold only for this rule file's own multiplier weights, so they are no check of "
    "any other game."
)
_DOUBLE_ON = {"any": "any two cards", "9-11": "a hard 9, 10 or 11", "10-11": "a hard 10 or 11"}
_LOOKS_AT = {
    Looks.SEAT: "the seat's first two cards",
    Looks.SEAT_AND_UPCARD: "the seat's first two cards and the dealer's up-card",
    Looks.SEAT_AND_DEALER: "the seat's first two cards and the dealer's first two",
    Looks.SEAT_HAND: "the seat's finished hand, or the first of them after a split",
    Looks.UPCARD: "the dealer's up-card",
    Looks.DEALER_FIRST_TWO: "the dealer's first two cards",
    Looks.DEALER_HAND: "the dealer's finished hand, which is always played out for it",
}


def dealer_rule(game: Game) -> str:
    return "Dealer hits soft 17" if game.dealer_hits_soft_17 else "Dealer stands on all 17s"


def decks(game: Game) -> str:
    return counted(game.decks, "deck")


def top_prize(game: Game) -> str:
    """The one figure that a game is advertised by."""
    if game.multipliers and game.multipliers.possible_values:
        return f"Up to ×{max(game.multipliers.possible_values)}"
    odds = [prize.odds for bet in game.side_bets.values() for prize in bet.prizes]
    return f"Up to {max(odds)}" if odds else f"Blackjack pays {game.blackjack_pays}"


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
    when = f"once {game.penetration * 100:g}% is dealt" if game.penetration else "every round"
    yield f"{decks(game)}, shuffled {when}."
    yield f"A win pays 1 to 1, a blackjack {game.blackjack_pays}, and equal totals push."
    yield f"{dealer_rule(game)}."
    yield f"Insurance, against an ace, costs half the main bet and pays {INSURANCE_PAYS}."
    yield _peeking(game)
    after_split = ", after a split too" if game.double_after_split else ", but not after a split"
    doubling = f"Double on {_DOUBLE_ON[game.double_on]}"
    yield f"{doubling}{after_split}." if game.max_split_hands > 1 else f"{doubling}."
    yield _splitting(game)
    if game.surrender == "late":
        yield "Surrender, on the first two cards, returns half unless the dealer has blackjack."
    if game.charlie:
        yield f"{game.charlie} cards without a bust win, unless the dealer has blackjack."
    if game.three_card_bust_pushes:
        yield _three_card_bust(game)


def _peeking(game: Game) -> str:
    if game.peek == "ace-and-ten":
        return "The dealer peeks for blackjack under an ace or a ten-value card."
    peeks = "does not peek" if game.peek == "never" else "peeks under an ace only"
    if not game.double_returned_against_ten:
        which = "a dealer blackjack" if game.peek == "never" else "blackjack with a ten up"
        return f"The dealer {peeks}: {which} takes doubles and splits too."
    under_ace = " With an ace up it takes both." if game.peek == "never" else ""
    return (
        f"The dealer {peeks}. Blackjack with a ten up takes split bets, but a double is "
        f"returned unless the hand has bust.{under_ace}"
    )


def _three_card_bust(game: Game) -> str:
    paid = ["Blackjacks"]
    if game.charlie:
        paid.append("Charlies")
    if game.multipliers:
        paid.append("hands with a multiplier")
    return (
        "If the dealer busts with exactly three cards, standing hands push. "
        f"{listed(paid, 'and')} are still paid."
    )


def _splitting(game: Game) -> str:
    if game.max_split_hands == 1:
        return "No splitting."
    often = "once" if game.max_split_hands == 2 else f"into up to {game.max_split_hands} hands"
    aces = "may draw" if game.hit_split_aces else "get one card each"
    if game.max_split_hands > 2:
        aces += " and may be split again" if game.resplit_aces else " and are not split again"
    return f"Split two cards of equal value, {often}. Split aces {aces}."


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
    yield f"Judged on {_LOOKS_AT[bet.looks_at]}. Only the best line pays."
    if terms := bet.after_deal:
        yield "Placed after the deal, until the hole card is shown. One a seat, and final."
        if times := terms.max_times_main_bet:
            yield f"At most {f'{times} times ' if times > 1 else ''}the seat's main bet."
    if bet.pushes_if_seat_busts_with:
        yield f"It pushes if the seat busts with exactly {bet.pushes_if_seat_busts_with}."
