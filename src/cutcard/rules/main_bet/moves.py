"""What a hand may do. The table asks hand by hand, and the maths for each class of hands."""

from cutcard.rules.cards import BLACKJACK, Card, total
from cutcard.rules.game import Game, Move
from cutcard.rules.main_bet.hand import Holding
from cutcard.rules.main_bet.lines import MainLine

NOT_OFFERED_AGAIN = "surrender comes before the peek, and is not offered again"


def ending_line(game: Game, hand: Holding) -> MainLine | None:
    """The first line that ends this hand at once. It has two cards or more, and has not bust."""
    evidence = hand.evidence()
    for line in game.main_lines:
        if line.at_once and line.holds(evidence):
            return line
    return None


def ends_by_itself(game: Game, hand: Holding) -> bool:
    return total(hand.cards).points >= BLACKJACK or ending_line(game, hand) is not None


def surrenders_early(game: Game) -> bool:
    """Whether a surrender keeps half the bet from a dealer blackjack."""
    return game.surrender in ("early", "early-ten")


def asks_before_peek(game: Game, upcard: Card) -> bool:
    """Whether surrender is offered before the peek, and then not again."""
    return surrenders_early(game) and game.peeks_under(upcard)


def offers_play_on(game: Game) -> bool:
    """Whether it asks before the peek under any up-card."""
    return surrenders_early(game) and game.peek != "never"


def is_free(game: Game, hand: Holding, move: Move) -> bool:
    when = {Move.DOUBLE: game.free_double_when, Move.SPLIT: game.free_split_when}.get(move)
    return when is not None and when.holds(hand.evidence())


def why_not(game: Game, hand: Holding, move: Move, hands: int = 1) -> str | None:
    """For a hand that has not ended by itself, at a seat with so many `hands`."""
    if move is Move.STAND:
        return None
    if not _is_offered(game, move):
        return f"this table has no {move}"
    if not hand.stake.doubles:
        return _why_not_undoubled(game, hand, move, hands)
    if move is Move.DOUBLE:
        return "this hand has no double left" if hand.stake.doubles >= game.max_doubles else None
    return None if move is Move.RESCUE else f"a doubled hand cannot {move}"


def _is_offered(game: Game, move: Move) -> bool:
    match move:
        case Move.RESCUE:
            return game.rescue
        case Move.SURRENDER:
            return game.surrender != "none"
        case Move.DOUBLE:
            return game.double_on != "none"
    return True


def _why_not_undoubled(game: Game, hand: Holding, move: Move, hands: int) -> str | None:
    stake = hand.stake
    if move is Move.RESCUE:
        return "only a doubled hand is rescued"
    is_later = stake.split or len(hand.cards) > 2
    if move is Move.SURRENDER and is_later and asks_before_peek(game, hand.upcard):
        return NOT_OFFERED_AGAIN
    if stake.split_aces and not game.hit_split_aces and move is not Move.SPLIT:
        return "split aces get one card each"
    for need in game.needs.get(move, ()):
        if not need.when.holds(hand.evidence()):
            return need.refusal
    return _why_not_split(game, hand, hands) if move is Move.SPLIT else None


def _why_not_split(game: Game, hand: Holding, hands: int) -> str | None:
    if game.max_split_hands == 1:
        return "this table has no splitting"
    if hands >= game.max_split_hands:
        return f"a seat splits into at most {game.max_split_hands} hands"
    if hand.stake.split_aces and not game.resplit_aces:
        return "split aces cannot be split again"
    return None
