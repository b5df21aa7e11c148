"""What Help asks for once it is opened: each bet's return, and the example rounds."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends

from cutcard.house.office.result_cache import BetReturn, Returns
from cutcard.house.tables.lab_tables import is_lab_table
from cutcard.reports.numbers import percent
from cutcard.rules import wording
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.money import FUN
from cutcard.studies.examples import Example, examples
from cutcard.web.api.bodies import Word
from cutcard.web.identity import Player, TheHouse
from cutcard.web.workers.progress import Progress
from cutcard.web.workers.studies import RETURNS, TheStudies

router = APIRouter(prefix="/games/{id}")


@dataclass(frozen=True)
class ReturnsReply:
    ready: bool
    bets: dict[str, BetReturn]  # Without any bet that could not be analysed.
    shown: dict[str, str]  # The same as text, to no more places than each has earned.
    assumptions: list[str]
    progress: Progress | None  # Until they are ready.


def _rules(
    house: TheHouse, player: Player, id: str, currency: Word = FUN.code, version: Word | None = None
) -> RuleFile:
    return house.rules_at_table(player, id, currency, version)


Rules = Annotated[RuleFile, Depends(_rules)]


@router.get("/returns")
def get_returns(rules: Rules, studies: TheStudies) -> ReturnsReply:
    """Each bet's return to player. The first request starts the work; ask until it is `ready`."""
    # Drafts come too fast to solve each; the lab has the figures.
    found = Returns({}, []) if is_lab_table(rules.game.id) else studies.returns(rules)
    bets = found.bets if found else {}
    shown = {id: percent(bet.rtp, bet.rtp_error, decimals=2) for id, bet in bets.items()}
    progress = None if found else studies.progress(RETURNS, rules.version)
    return ReturnsReply(found is not None, bets, shown, wording.assumptions(rules.game), progress)


@router.get("/examples")
def list_examples(rules: Rules) -> list[Example]:
    """Made-up rounds that show the game's rare events. They are not stored, and move no money."""
    return examples(rules.game)
