"""The limits form's boxes: `bets.BET.min`, `bets.BET.max`, `table_max`, `chips.N`, `cut_card`."""

from cutcard.house.games.limit_sheets import LimitSheet, Stakes, check_sheet
from cutcard.house.mistakes import Mistakes
from cutcard.rules.game import MAIN, Game
from cutcard.rules.limits import MOST_CHIPS
from cutcard.rules.money import FUN, Currency
from cutcard.web.office.forms import FormValues

CHIP_FIELDS = [f"chips.{place}" for place in range(MOST_CHIPS)]


def boxes_of(sheet: LimitSheet, currency: Currency) -> dict[str, str]:
    """What each box holds when the form shows these limits."""
    filled = {name: currency.figure(amount) for name, amount, _ in sheet.amounts()}
    return dict.fromkeys(CHIP_FIELDS, "") | filled


def read_sheet(typed: FormValues, game: Game, currency: Currency) -> LimitSheet:
    """Limits that can be saved, or `Mistakes`."""
    bets = {
        bet: Stakes(*(typed.amount(f"bets.{bet}.{end}", currency) for end in ("min", "max")))
        for bet in (MAIN, *game.side_bets)
    }
    filled = [name for name in CHIP_FIELDS if typed.text(name).strip()]
    chips = tuple(typed.amount(name, currency) for name in filled)
    cut_card = currency == FUN or typed.text("cut_card") == "true"
    sheet = LimitSheet(bets, typed.amount("table_max", currency), chips, cut_card)
    typed.check()
    try:
        check_sheet(game, currency, sheet)
    except Mistakes as mistakes:
        # The sheet has no gaps where the form has empty boxes.
        boxes = dict(zip(CHIP_FIELDS, filled, strict=False))
        fields = {boxes.get(name, name): why for name, why in mistakes.fields.items()}
        raise Mistakes(mistakes.code, fields) from None
    return sheet
