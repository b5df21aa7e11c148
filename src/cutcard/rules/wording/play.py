"""The rules of play of the main bet, in the order of a round."""

from collections.abc import Iterable, Iterator

from cutcard.rules.game import Game, Move
from cutcard.rules.main_bet.moves import offers_play_on
from cutcard.rules.main_bet.wording import (
    dealer_blackjack_rule,
    line_rules,
    payout_rule,
    rules_by_move,
)
from cutcard.rules.side_bets import Looks
from cutcard.rules.wording import table
from cutcard.rules.wording.basics import BASICS, move_name, moves, on_top_rule
from cutcard.rules.wording.topics import Sentence, Topic


def _about(topic: Topic, texts: Iterable[str]) -> Iterator[Sentence]:
    return ((topic, text) for text in texts)


def bets_on_dealers_hand(game: Game) -> list[str]:
    """The names of those that the dealer plays out for."""
    return [bet.name for bet in game.side_bets.values() if bet.looks_at is Looks.DEALER_HAND]


def the_table(game: Game) -> Iterator[Sentence]:
    shoe = f"The game is dealt from {table.shoe_rule(game)}"
    if not game.removed_ranks:
        shoe += " A deck is the usual 52 cards, with no jokers."
    yield from _about(Topic.GENERAL, [shoe, table.seats_rule(game), *BASICS])


def betting(game: Game) -> Iterator[Sentence]:
    yield Topic.PLACING, "A player places a main bet before the deal, on one seat or more."
    yield Topic.LIMITS, f"Each bet lies within its posted limits. {on_top_rule(game)}"
    yield Topic.GENERAL, "Odds are paid on top of the stake: at 3 to 2, a bet of 10 wins 15."


def the_deal(game: Game) -> Iterator[Sentence]:
    second = "face up" if game.dealer_cards_face_up else "face down, as the hole card"
    yield (
        Topic.GENERAL,
        "Each seat with a main bet gets a card face up, from the dealer's left, and then the "
        f"dealer gets the up-card. Each seat gets a second card face up, and the dealer one "
        f"{second}.",
    )
    if offers_play_on(game):
        yield Topic.GENERAL, "Where the dealer is about to peek, surrender is offered first."
    wins = " It wins if the dealer has blackjack, however the player's hand ends."
    yield Topic.INSURANCE, table.insurance_rule(game) + wins * bool(game.insurance)
    peeks = game.peek != "never"
    ends = " A blackjack that the peek finds ends the round." * peeks
    yield Topic.DEALER_BLACKJACK, dealer_blackjack_rule(game) + ends


def playing(game: Game) -> Iterator[Sentence]:
    yield Topic.GENERAL, "Hands are played in turn, from the dealer's left."
    said = {move: [f"{move_name(move)}: {does[0].lower()}{does[1:]}"] for move, does in moves(game)}
    for move, text in rules_by_move(game):
        said.setdefault(move, []).append(text)
    if game.max_split_hands > 1:
        said[Move.SPLIT].append("The dealer finishes each hand before dealing to the next.")
    yield from ((Topic(move), " ".join(texts)) for move, texts in said.items())
    yield Topic.GENERAL, "A hand that reaches 21, hard or soft, takes no more cards."


def the_dealers_hand(game: Game) -> Iterator[Sentence]:
    yield Topic.DEALER_DRAWS, table.drawing_rule(game)
    bets = "".join(f", or any {name} bet is on the table" for name in bets_on_dealers_hand(game))
    shown = "" if game.dealer_cards_face_up else "The dealer shows the hole card in every round. "
    yield (
        Topic.PLAYS_OUT,
        f"{shown}No card is drawn unless a hand has stood, and so is still live{bets}.",
    )


def settling(game: Game) -> Iterator[Sentence]:
    yield Topic.BUST, "A hand that goes over 21 has bust, and loses whatever the dealer draws."
    lines = list(line_rules(game))
    unless = ". The lines below come before this rule" * bool(lines)
    yield (
        Topic.WINS,
        "Any other hand wins if it is higher than the dealer's or the dealer busts, and loses if "
        f"it is lower. A dealer blackjack beats every hand but a blackjack, which ties{unless}.",
    )
    yield Topic.PAYS, payout_rule(game)
    yield from _about(Topic.LINE, lines)
    if game.multipliers:
        yield from table.MULTIPLIER_TERMS
        kinds = map(game.multipliers.describe, game.multipliers.drawn_rounds)
        yield Topic.MULTIPLIER, f"A round shows {'; or '.join(kinds)}."
