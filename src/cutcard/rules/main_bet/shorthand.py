"""What the plain keys stand for, as lines and conditions."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from cutcard.rules.condition_wording import hand_in_words
from cutcard.rules.main_bet.lines import AS_BLACKJACK, HandCondition, LineCondition, MainLine
from cutcard.rules.odds import EVEN_MONEY, PUSH, Odds
from cutcard.rules.reasons import Reason

if TYPE_CHECKING:
    from cutcard.rules.game import Game


class Need(NamedTuple):
    when: HandCondition
    refusal: str  # What a hand that fails it is told.


def main_lines(game: "Game") -> tuple[MainLine, ...]:
    written = (
        MainLine(
            name=line.name,
            when=line.when,
            odds=game.blackjack_pays if line.pays == AS_BLACKJACK else line.pays,
            at_once=line.at_once,
            against_blackjack=line.against_blackjack,
        )
        for line in game.lines
    )
    return (*written, *_plain_lines(game))


def _plain_lines(game: "Game") -> Iterator[MainLine]:
    yield _line("Blackjack", Reason.BLACKJACK, game.blackjack_pays, True, blackjack=True)
    if cards := game.charlie:
        yield _line(f"{cards}-card Charlie", Reason.CHARLIE, EVEN_MONEY, True, count=cards)
    if game.three_card_bust_pushes:
        when = {"dealer": {"bust": True, "count": 3}, "multiplied": False}
        yield _line("Dealer busts on three cards", Reason.THREE_CARD_BUST, PUSH, False, **when)


def _line(name: str, reason: Reason, odds: Odds, at_once: bool, **when: Any) -> MainLine:
    condition = LineCondition.model_validate(when)
    return MainLine(name=name, when=condition, odds=odds, at_once=at_once, reason=reason)


def needs(game: "Game") -> dict[str, list[Need]]:
    double = [_written(game, "double", "double needs two cards")]
    if not game.double_after_split:
        double.append(_need("this table has no double after a split", split=False))
    if game.double_on not in ("any", "none"):
        totals = [int(total) for total in game.double_on.split("-")]
        refusal = f"this table doubles only on a hard {game.double_on}"
        double.append(_need(refusal, soft=False, total={"min": totals[0], "max": totals[-1]}))
    pair = _need("split needs two cards of equal value", count=2, same_value=True)
    surrender = [_written(game, "surrender", "surrender is the first decision on a hand")]
    if game.surrender == "early-ten":
        surrender.append(_need("this table has no surrender against an ace", upcard="2-K"))
    hit, split = [_written(game, "hit")], [pair, _written(game, "split")]
    return {"hit": hit, "double": double, "split": split, "surrender": surrender}


def _written(game: "Game", move: str, usual_refusal: str = "") -> Need:
    when: HandCondition = getattr(game, f"{move}_when")
    if when.given == type(game).model_fields[f"{move}_when"].default.given:
        return Need(when, usual_refusal)
    hands = hand_in_words(when.given, "pair" if move == "split" else "hand")
    return Need(when, f"this table allows a {move} only on {hands}")


def _need(refusal: str, **when: Any) -> Need:
    return Need(HandCondition.model_validate(when), refusal)
