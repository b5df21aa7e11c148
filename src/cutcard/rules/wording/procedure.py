"""The dealer's procedure: what the hands and the voice do, in the order of a round."""

from collections.abc import Iterable, Iterator

from cutcard.rules.errors import listed
from cutcard.rules.game import Game
from cutcard.rules.main_bet.moves import offers_play_on
from cutcard.rules.main_bet.wording import hides_blackjack
from cutcard.rules.side_bets import SideBet
from cutcard.rules.wording.play import bets_on_dealers_hand
from cutcard.rules.wording.side_bets import closing_time, is_decided_by_the_deal, waits_for_the_end
from cutcard.rules.wording.topics import Sentence, Topic


def _names(bets: Iterable[SideBet], last: str = "or") -> str:
    names = [bet.name for bet in bets]
    return listed(names, last) if names else ""


def opening(game: Game) -> Iterator[Sentence]:
    when = "when the cut card comes out, once that round is over"
    when = when if game.penetration else "before every round"
    yield Topic.HOUSE_SHUFFLE, f"Shuffle by the house's own procedure {when}."
    check = "Look over the layout, and send back any bet that is outside its limits"
    if game.side_bets.keys() - game.after_deal_bets:
        check += ", and any side bet whose player has no main bet for it"
    if later := _names(game.after_deal_bets.values()):
        check += f". It is too early for {later}, so send that back too"
    yield Topic.CHECK_BETS, f"{check}."
    reveal = "draw and show the multiplier cards, " * bool(game.multipliers)
    yield Topic.DEAL, f"Close the betting, {reveal}and deal from your left to your right."
    if early := _names(filter(is_decided_by_the_deal, game.side_bets.values()), "and"):
        yield Topic.SETTLE_EARLY, f"Take or pay {early} as soon as the cards are out."
    yield from _peeking(game)


def _peeking(game: Game) -> Iterator[Sentence]:
    if offers_play_on(game):
        yield (
            Topic.OFFER_SURRENDER,
            "Before you peek, offer surrender to each seat that may take it.",
        )
    if game.insurance:
        yield Topic.OFFER_INSURANCE, "If your up-card is an ace, offer insurance to every seat."
    if game.peek != "never":
        up = "an ace" if game.peek == "ace" else "an ace or a ten-value card"
        takes = " Otherwise take any insurance." * bool(game.insurance)
        yield (
            Topic.PEEK,
            f"With {up} up, peek. If you have blackjack, show it and settle every bet.{takes}",
        )


def the_seats(game: Game) -> Iterator[Sentence]:
    yield Topic.PLAY_HANDS, "From your left to your right, deal to each hand as its player asks."
    settle = "Settle a hand as soon as it is decided: pay a blackjack, and take a bust hand's bet."
    if hides_blackjack(game):
        settle += " If a blackjack of yours could change the result, wait for the hole card."
    yield Topic.SETTLE_AT_ONCE, settle
    bets = game.side_bets.values()
    between = (bet for bet in bets if not (is_decided_by_the_deal(bet) or waits_for_the_end(bet)))
    if sooner := _names(between, "and"):
        yield Topic.SETTLE_EARLY, f"Take or pay {sooner} as soon as the result is known."
    if names := bets_on_dealers_hand(game):
        yield Topic.LEAVE_BET, f"When you settle a hand, do not touch its {listed(names)} bet."
    if later := _names(game.after_deal_bets.values()):
        yield (
            Topic.SIDEWAYS,
            "When all of a seat's hands are settled, stack its cards sideways on its spot. That "
            f"tells everyone that the seat is finished, and can still bet {later}.",
        )
    for bet in game.after_deal_bets.values():
        yield Topic.ACCEPT_BET, _accepting(bet)
    if calls := last_calls(game):
        call = f"call “{' '.join(calls)}” Wait for the answers before {closing_time(game)}."
        yield Topic.CALL, f"After the last hand, if any seat may still bet, {call}"


def last_calls(game: Game) -> list[str]:
    terms = (bet.after_deal for bet in game.after_deal_bets.values())
    return list(dict.fromkeys(each.last_call for each in terms if each and each.last_call))


def _accepting(bet: SideBet) -> str:
    times = bet.after_deal.max_times_main_bet if bet.after_deal else None
    cap = f", or if it is more than {f'{times} times ' * (times > 1)}that bet" if times else ""
    return f"Refuse {bet.name} if the seat made no main bet this round{cap}."


def the_finish(game: Game) -> Iterator[Sentence]:
    turn = "Turn to your own hand." if game.dealer_cards_face_up else "Show the hole card."
    if later := _names(game.after_deal_bets.values()):
        refuse = "accept no more, and do not pay a player who says they meant to bet"
        yield Topic.SHOW_HOLE_CARD, f"{turn} That closes {later}: {refuse}."
        yield (
            Topic.UPCARD_PLACE,
            "Draw to your right, so that the up-card stays second from your left, and push it a "
            "little forward once you have drawn. Players and surveillance can then tell it to "
            "the end.",
        )
    else:
        yield Topic.SHOW_HOLE_CARD, turn
    none = "If no hand is live, do not draw."
    if names := bets_on_dealers_hand(game):
        none = f"With no hand live, play yours out if any {listed(names)} bet is down."
    yield Topic.DRAW, f"Hit or stand as the rules of play say. {none}"
    yield Topic.SETTLE_ORDER, " ".join(_settling(game))
    yield (
        Topic.HOUSE_IRREGULARITY,
        "After a misdeal, an exposed card or a dispute, stop, call the supervisor and follow the "
        "house's own rules.",
    )


def _settling(game: Game) -> Iterator[str]:
    yield "Settle what is left seat by seat, from your right to your left."
    if any(len(bet.prizes) > 1 for bet in game.side_bets.values()):
        yield "Pay a side bet's best line only."
    for bet in game.side_bets.values():
        if points := bet.pushes_if_seat_busts_with:
            yield f"If a seat's bust came to exactly {points}, push its {bet.name} bet."
