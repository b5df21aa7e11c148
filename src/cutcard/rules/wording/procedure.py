"""The dealer's procedure: what the hands and the voice do, in the order of a round."""

from collections.abc import Iterable, Iterator

from cutcard.rules.errors import listed
from cutcard.rules.game import Game
from cutcard.rules.main_bet.moves import offers_play_on
from cutcard.rules.main_bet.wording import hides_blackjack
from cutcard.rules.side_bets import SideBet
from cutcard.rules.wording.play import bets_on_dealers_hand
from cutcard.rules.wording.side_bets import closing_time, is_decided_by_the_deal
from cutcard.rules.wording.topics import Sentence, Topic


def _names(bets: Iterable[SideBet], last: str = "or") -> str:
    names = [bet.name for bet in bets]
    return listed(names, last) if names else ""


def opening(game: Game) -> Iterator[Sentence]:
    when = "when the cut card comes out, once that round is over"
    when = when if game.penetration else "before every round"
    yield Topic.HOUSE_SHUFFLE, f"Shuffle by the house's own procedure {when}."
    check = "Check that each bet is within its limits"
    if game.side_bets.keys() - game.after_deal_bets:
        check += ", and that each side bet has a main bet under it"
    if later := _names(game.after_deal_bets.values()):
        check += f". Send back any {later} bet that is put down before the deal"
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
        yield Topic.OFFER_INSURANCE, "With an ace up, offer insurance to every seat."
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
    if names := bets_on_dealers_hand(game):
        yield Topic.LEAVE_BET, f"When you settle a hand, leave its {listed(names)} bet where it is."
    if later := _names(game.after_deal_bets.values()):
        yield (
            Topic.SIDEWAYS,
            "When all of a seat's hands are settled, gather its cards and lay them sideways on its "
            f"spot. They show that it is settled, and may still bet {later}.",
        )
    for bet in game.after_deal_bets.values():
        yield Topic.ACCEPT_BET, _accepting(bet)
    if calls := last_calls(game):
        call = f"call “{' '.join(calls)}” before {closing_time(game)}"
        yield Topic.CALL, f"When the hands are done, if any seat may still bet, {call}."


def last_calls(game: Game) -> list[str]:
    terms = (bet.after_deal for bet in game.after_deal_bets.values())
    return list(dict.fromkeys(each.last_call for each in terms if each and each.last_call))


def _accepting(bet: SideBet) -> str:
    times = bet.after_deal.max_times_main_bet if bet.after_deal else None
    cap = f", and only up to {f'{times} times ' * (times > 1)}that bet" if times else ""
    return f"Accept {bet.name} only on a seat that had a main bet{cap}."


def the_finish(game: Game) -> Iterator[Sentence]:
    turn = "Turn to your own hand." if game.dealer_cards_face_up else "Show the hole card."
    if later := _names(game.after_deal_bets.values()):
        refuse = f"From now on refuse any {later} bet, and pay no claim that one was meant."
        yield Topic.SHOW_HOLE_CARD, f"{turn} {refuse}"
        yield (
            Topic.UPCARD_PLACE,
            "Keep the up-card second from your left, and push it slightly forward once you have "
            "drawn, so that the players and surveillance can tell it to the end.",
        )
    else:
        yield Topic.SHOW_HOLE_CARD, turn
    none = "If no hand is live, do not draw."
    if names := bets_on_dealers_hand(game):
        none = f"Play out for any {listed(names)} bet even when no hand is live."
    yield Topic.DRAW, f"Draw by the table's rule. {none}"
    yield Topic.SETTLE_ORDER, " ".join(_settling(game))
    yield (
        Topic.HOUSE_IRREGULARITY,
        "After a misdeal, an exposed card or a dispute, stop, call the supervisor and follow the "
        "house's own rules.",
    )


def _settling(game: Game) -> Iterator[str]:
    yield "From your right to your left, take, push or pay each bet that is left."
    if any(len(bet.prizes) > 1 for bet in game.side_bets.values()):
        yield "Pay a side bet's best line only."
    for bet in game.side_bets.values():
        if points := bet.pushes_if_seat_busts_with:
            yield f"Push {bet.name} on a seat that bust with exactly {points}."
