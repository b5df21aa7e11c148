"""Asks the dealer what comes next in a round."""

from collections.abc import Iterator, Sequence

from cutcard.engine import events as happened
from cutcard.engine.events import Event
from cutcard.engine.state import Round
from cutcard.rules.game import INSURANCE, Game
from cutcard.rules.main_bet.moves import offers_play_on
from cutcard.rules.rulebook import Rulebook, Topic
from cutcard.rules.wording.procedure import last_calls
from cutcard.studies.school.questions import (
    Choice,
    Correction,
    Marker,
    Question,
    Reply,
    cost_of_lost_bets,
    open_to_dispute,
)
from cutcard.studies.school.what_if import net_of

# The first of each of these events is the dealer's doing. A duty is named by its step's topic.
DUTY_BEHIND = {
    happened.SurrenderOffered: Topic.OFFER_SURRENDER,
    happened.InsuranceOffered: Topic.OFFER_INSURANCE,
    happened.Peeked: Topic.PEEK,
    happened.DecisionAsked: Topic.PLAY_HANDS,
    happened.LastCall: Topic.CALL,
    happened.HoleCardShown: Topic.SHOW_HOLE_CARD,
}
_BUTTONS = {
    Topic.DEAL: ("Deal", "D"),
    Topic.OFFER_SURRENDER: ("Offer surrender", "G"),
    Topic.OFFER_INSURANCE: ("Offer insurance", "I"),
    Topic.PEEK: ("Peek", "K"),
    Topic.PLAY_HANDS: ("Play the hands", "Y"),
    Topic.CALL: ("Call for bets", "C"),
    Topic.SHOW_HOLE_CARD: ("Show hole card", "O"),
}
# A game that lacks the step has only a rule of play that says so.
_SAYS_SO = {Topic.OFFER_INSURANCE: Topic.INSURANCE, Topic.PEEK: Topic.DEALER_BLACKJACK}


def question_after(round: Round, last: Topic | None) -> Question:
    """It says what the dealer knows, and gives no hint of what follows from it."""
    has = "have" if round.dealer_blackjack else "have no"
    state = {
        None: "The bets are down.",
        Topic.DEAL: "The cards are out.",
        Topic.PEEK: f"You have peeked, and {has} blackjack.",
        Topic.PLAY_HANDS: "The hands are done.",
    }.get(last, "Every seat has answered.")
    return Question(f"{state} What next?", tuple(_choices(round.game)))


def marker(round: Round, book: Rulebook, duty: Topic, shown: Sequence[Event]) -> Marker:
    """To skip an offer or a call forgoes the bets that it brought."""
    brought = {Topic.OFFER_INSURANCE: [INSURANCE], Topic.CALL: [*round.game.after_deal_bets]}
    down = bets_down(shown)
    later = (each for each in round.settlements if (each.seat, each.bet) not in down)
    forgone = net_of(each for each in later if each.bet in brought.get(duty, ()))

    def correct(reply: Reply) -> Correction | None:
        if (chosen := Topic(reply.choice.id)) is duty:
            return None
        rules = book.cite(duty) + (book.cite(chosen) or book.cite(_SAYS_SO[chosen]))
        cost = cost_of_lost_bets(forgone, open_to_dispute(round))
        return Correction(_BUTTONS[duty][0], "", rules, cost)

    return correct


def bets_down(shown: Sequence[Event]) -> set[tuple[int | None, str]]:
    return {(each.seat, each.bet) for each in shown if isinstance(each, happened.Staked)}


def _choices(game: Game) -> Iterator[Choice]:
    """The same at every stop, so that they give nothing away."""
    lacks = {
        Topic.OFFER_SURRENDER: not offers_play_on(game),
        Topic.CALL: not last_calls(game),
        Topic.SHOW_HOLE_CARD: game.dealer_cards_face_up,
    }
    return (Choice(duty, *button) for duty, button in _BUTTONS.items() if not lacks.get(duty))
