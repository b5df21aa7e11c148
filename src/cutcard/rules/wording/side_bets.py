"""A side bet's terms in words: when it is placed, and what wins, loses and pushes."""

from collections.abc import Iterator

from cutcard.rules.cards import DECK
from cutcard.rules.conditions import Case
from cutcard.rules.errors import listed
from cutcard.rules.game import Game
from cutcard.rules.odds import PUSH
from cutcard.rules.side_bets import AfterDeal, Looks, SideBet
from cutcard.rules.wording.side_bet_lines import LOOKED_AT, names_a_bust
from cutcard.rules.wording.topics import Sentence, Topic

_OF_THE_PLAY = {
    "free_stakes": "the free stakes that the seat is given",
    "main_bet": "the result of the seat's main bet, all hands together",
}


def side_bet_rules(bet: SideBet, game: Game | None = None) -> list[str]:
    """A bet of the library is on no game yet."""
    return [text for _, text in side_bet_terms(bet, game)]


def side_bet_terms(bet: SideBet, game: Game | None) -> Iterator[Sentence]:
    if bet.after_deal:
        yield from _placing_after_the_deal(bet.name, bet.after_deal, game)
    else:
        once = ", once a round by each player" * (bet.per == "round")
        placed = f"{bet.name} is optional, and is placed before the deal{once}."
        yield Topic.PLACING, f"{placed} It changes no rule of the main bet."
        seat = "any seat" if bet.per == "round" else "the same seat"
        yield Topic.NEEDS_MAIN_BET, f"Only a player with a main bet on {seat} may make it."
    yield Topic.WINS, _winning(bet)
    yield Topic.PAYS, _paying(bet)
    if len(bet.prizes) > 1:
        yield Topic.BEST_LINE, "Only the best line pays."
    if any(line.when.same_suit and "suited" in line.name.lower() for line, _ in bet.prizes):
        yield Topic.GENERAL, f"Suited means that {LOOKED_AT[bet.looks_at]} are all of one suit."
    if is_decided_by_the_deal(bet):
        yield Topic.SETTLED_WHEN, "The bet is settled on the deal, whatever either hand comes to."
        return
    yield Topic.DEALER_BLACKJACK, _against_blackjack(bet, game)
    if waits_for_the_end(bet):
        yield Topic.SEAT_OUT, _when_the_seat_is_out(bet)
    else:
        known = "The bet is settled as soon as no card to come can change its result"
        yield Topic.SETTLED_WHEN, f"{known}, whether or not the player has bust or has blackjack."
    if bet.pushes_if_seat_busts_with:
        yield Topic.PUSH, push_rule(bet)


def push_rule(bet: SideBet) -> str:
    return (
        f"A bust of exactly {bet.pushes_if_seat_busts_with} at the seat makes the bet a push, "
        "however the dealer ends. After a split, any one of the seat's hands is enough."
    )


def is_decided_by_the_deal(bet: SideBet) -> bool:
    waits = bet.depends_on_play or bet.asks_about_dealer_blackjack or bet.pushes_if_seat_busts_with
    return bet.looks_at.is_face_up and not waits


def waits_for_the_end(bet: SideBet) -> bool:
    return bet.looks_at is Looks.DEALER_HAND or bool(bet.pushes_if_seat_busts_with)


def closing_time(game: Game | None) -> str:
    """Of a bet that is placed after the deal."""
    is_face_up = game and game.dealer_cards_face_up
    return "the dealer's hand is played" if is_face_up else "the hole card is shown"


def _placing_after_the_deal(name: str, terms: AfterDeal, game: Game | None) -> Iterator[Sentence]:
    closes = closing_time(game)
    first = "" if game and game.dealer_cards_face_up else ", once any insurance and peek are over"
    placed = f"{name} is optional. It is placed after the deal{first}, and is open until {closes}."
    yield Topic.PLACING, f"{placed} The player may first look at all the face-up cards."
    yield Topic.NEEDS_MAIN_BET, "Only a seat that made a main bet in this round may make this bet."
    if times := terms.max_times_main_bet:
        multiple = f"{times} times " * (times > 1)
        yield Topic.CAP, f"The bet is at most {multiple}the seat's main bet, as first placed."
    yield Topic.FINAL, "A seat makes the bet once, and cannot change it or take it back."
    where = "" if game and game.surrender != "none" else ", where a table allows that,"
    yield (
        Topic.SETTLED_SEAT,
        f"The bet stays open to a seat after a blackjack, a bust or{where} a surrender. The dealer "
        "first pays or takes the main bet, and then stacks the seat's cards sideways on its spot, "
        "as the sign that it may still bet.",
    )
    if terms.last_call:
        calls = f"After the last hand has been played, the dealer asks “{terms.last_call}”"
        yield Topic.LAST_CALL, f"{calls} Play goes on once every seat has bet or declined."
    yield Topic.TOO_LATE, f"Once {closes} the bet is refused, and a late one is never paid."


def _winning(bet: SideBet) -> str:
    if _needs_a_bust(bet) and _pays_any_bust(bet):
        who = "the dealer" if bet.looks_at is Looks.DEALER_HAND else "the seat"
        return f"The bet wins if {who} busts, and loses if not."
    return f"The bet wins if a line of its pay table fits {_judged_on(bet)}, and loses if not."


def _pays_any_bust(bet: SideBet) -> bool:
    """By one line, or by one for each up-card."""
    winning = (line.when for line, odds in bet.prizes if odds > PUSH)
    plain = [when for when in winning if when.bust and when.given.keys() <= {"upcard", "bust"}]
    return {card for when in plain for card in when.upcards or DECK} == set(DECK)


def _cases(bet: SideBet) -> list[Case]:
    return [case for line, _ in bet.prizes for case in line.when.cases]


def _needs_a_bust(bet: SideBet) -> bool:
    return all(any(map(names_a_bust, case)) for case in _cases(bet))


def _judged_on(bet: SideBet) -> str:
    asked = {test for case in _cases(bet) for tests in case for test in tests.given}
    play = [said for test, said in _OF_THE_PLAY.items() if test in asked]
    split = " (the first, after a split)" * (bet.looks_at is Looks.SEAT_HAND)
    cards = [LOOKED_AT[bet.looks_at] + split] if not play or asked - _OF_THE_PLAY.keys() else []
    return " and ".join([*cards, *play])


def _paying(bet: SideBet) -> str:
    said = ["A win is paid at the odds in the pay table, and the stake is returned."]
    if len(bet.paytables) > 1:
        tables = listed(bet.paytables, "and")
        said.append(f"The house posts one of tables {tables}; this game uses table {bet.paytable}.")
    if all(line.when.upcard for line, _ in bet.prizes):
        said.append("The dealer's up-card sets the odds.")
    return " ".join(said)


def _against_blackjack(bet: SideBet, game: Game | None) -> str:
    is_lost = bet.looks_at is Looks.DEALER_HAND and _needs_a_bust(bet)
    fate = "the bet loses" if is_lost else "the bet is still judged by its lines"
    if not (bet.after_deal and game and (game.peek != "never" or game.dealer_cards_face_up)):
        return f"If the dealer has blackjack, {fate}."
    ends = f"the round ends before {bet.name} can be placed"
    if game.peek == "ace":
        return f"If the dealer has blackjack with an ace up, {ends}. With a ten up, {fate}."
    return f"If the dealer has blackjack, {ends}."


def _when_the_seat_is_out(bet: SideBet) -> str:
    stays = "A player's own bust or blackjack leaves the bet in action"
    if bet.looks_at is not Looks.DEALER_HAND:
        return f"{stays}."
    even = ", even one that is sure to push" * bool(bet.pushes_if_seat_busts_with)
    return f"{stays}. The dealer always plays the hand out for such a bet{even}."
