"""The strategy drill: one decision from the player's side, marked by the coach."""

from collections.abc import Sequence
from random import Random

from cutcard.engine.bets import Bet
from cutcard.engine.legality import legal_actions
from cutcard.engine.player import deal, play
from cutcard.engine.state import Phase, Round
from cutcard.engine.view import player_view
from cutcard.rules.cards import total
from cutcard.rules.errors import CutcardError
from cutcard.rules.game import MAIN, Game, Move
from cutcard.rules.money import FUN
from cutcard.rules.rulebook import Rulebook, Topic
from cutcard.rules.wording import move_name
from cutcard.studies.coach.coach import Coach
from cutcard.studies.coach.observation import Observation
from cutcard.studies.school.players import any_reveal
from cutcard.studies.school.questions import (
    Choice,
    Correction,
    Cost,
    Exercise,
    Question,
    Reply,
    Step,
    cards_and_chips,
)
from cutcard.studies.school.seating import middle_seat
from cutcard.studies.school.stakes import usual_stake
from cutcard.studies.school.terms import HandKind

_TRIES = 3000
_ENOUGH = 26  # Cards.
_WORTH_ASKING = range(8, 18)  # Hard totals.
# As at the table.
_KEYS = {
    Move.SURRENDER: "G",
    Move.PLAY_ON: "O",
    Move.SPLIT: "P",
    Move.DOUBLE: "D",
    Move.STAND: "S",
    Move.HIT: "H",
}


def decision(
    game: Game, book: Rulebook, coach: Coach, kinds: Sequence[HandKind], random: Random
) -> Exercise:
    kind = random.choice(kinds)
    round = _dealt(game, kind, random)
    found = coach.look(Observation(player_view(round))).decision
    assert found  # A hand is in play.
    legal = legal_actions(round)
    choices = tuple(Choice(m, move_name(m), key) for m, key in _KEYS.items() if m in legal)
    question = Question(f"{found.situation}.", choices, bet=MAIN, seat=found.seat, hand=found.hand)

    def correct(reply: Reply) -> Correction | None:
        made = next(each for each in found.choices if each.action == reply.choice.id)
        if made.is_best:
            return None
        worth = ", ".join(f"{move_name(c.action).lower()} {c.ev:+.3f}" for c in found.choices)
        why = f"{found.why or ''} For each unit bet: {worth.replace(' -', ' −')}.".strip()
        costs = f"{FUN.figure(made.cost)} of a {FUN.figure(found.stake)} bet"
        cost = Cost(-made.cost, f"On average it gives the house {costs}.")
        return Correction(move_name(found.best), why, book.cite(Topic(found.best)), cost)

    return Exercise([Step(cards_and_chips(round), question, kind.label, correct)])


def _dealt(game: Game, kind: HandKind, random: Random) -> Round:
    """Any hand in play, if the rules give none of this kind."""
    bets, found = [Bet(MAIN, usual_stake(game, MAIN, random), middle_seat(game))], None
    shoe, reveal = game.deck * game.decks, any_reveal(game, random)
    for _ in range(_TRIES):
        cards = random.sample(shoe, min(len(shoe), _ENOUGH))
        round = _at_a_decision(deal(game, bets, [*cards, *shoe], reveal), kind, random)
        if round.phase in (Phase.PLAYING, Phase.SURRENDER):
            found = round
            if _is_of_kind(round, kind):
                break
    if found is None:
        raise CutcardError("this game leaves a player no choice to make, so it has no strategy")
    return found


def _at_a_decision(round: Round, kind: HandKind, random: Random) -> Round:
    if round.phase is Phase.SURRENDER and (kind is HandKind.DRAWN or random.random() < 0.5):
        round = play(round, Move.PLAY_ON)
    if round.phase is Phase.INSURANCE:
        round = play(round, Move.DECLINE)
    if kind is HandKind.DRAWN and Move.HIT in legal_actions(round):
        points, soft = total(round.hands[0].cards)
        round = play(round, Move.HIT) if points < (18 if soft else 13) else round
    return round


def _is_of_kind(round: Round, kind: HandKind) -> bool:
    cards = round.hands[0].cards
    (points, soft), is_pair = total(cards), cards[0].points == cards[1].points
    if kind is HandKind.MULTIPLIED:
        return any(shown.card in cards for shown in round.reveal)
    if len(cards) > 2:
        return kind is HandKind.DRAWN and (soft or points in _WORTH_ASKING)
    if is_pair:
        # Tens would be most of all pairs.
        return kind is HandKind.PAIRS and (points != 20 or {card.rank for card in cards} == {"K"})
    return kind is HandKind.SOFT if soft else kind is HandKind.HARD and points in _WORTH_ASKING
