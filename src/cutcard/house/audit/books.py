"""The ledger by itself: its transfers, the balances that they add up to, and Golden Chips."""

from sqlalchemy import ColumnElement, Connection, and_, case, func, or_, select

from cutcard.house.audit.findings import Findings
from cutcard.house.audit.queries import disagreements, faults_in, streamed
from cutcard.house.money.ledger import PLAYERS_OWN, ROUTES, Account, Kind
from cutcard.house.storage.schema import accounts, chip_grants, players, rounds, transfers

DEBIT, CREDIT = accounts.alias("debit"), accounts.alias("credit")
ENTRIES = transfers.outerjoin(DEBIT, DEBIT.c.id == transfers.c.debit_account_id).outerjoin(
    CREDIT, CREDIT.c.id == transfers.c.credit_account_id
)
OWNER = func.coalesce(DEBIT.c.player_id, CREDIT.c.player_id).label("player_id")

_OUTSIDE_ROUNDS = (
    *(Kind.DEPOSIT, Kind.TRANSFER_IN, Kind.TRANSFER_OUT, Kind.ADJUST_UP, Kind.ADJUST_DOWN),
    *(Kind.CHIP_GRANT, Kind.CHIP_LAPSE),
)


def check_books(db: Connection, findings: Findings) -> None:
    findings.accounts = db.scalar(select(func.count()).select_from(accounts)) or 0
    findings.transfers = db.scalar(select(func.count()).select_from(transfers)) or 0
    _check_transfers(db, findings)
    _check_accounts(db, findings)
    _check_golden_chips(db, findings)


def moved(plus: Kind, minus: Kind | None = None) -> ColumnElement[int]:
    """A transfer's amount if it is of one kind, less it if it is of the other, or else 0."""
    amount = transfers.c.amount_minor
    amounts = {plus.value: amount} | ({minus.value: -amount} if minus else {})
    return case(amounts, value=transfers.c.kind, else_=0)


def _check_transfers(db: Connection, findings: Findings) -> None:
    """A row is both entries, so the ledger balances if each joins two accounts of one money."""
    kind, round_id = transfers.c.kind, transfers.c.round_id
    routes = (
        and_(kind == each.value, DEBIT.c.kind == debit.value, CREDIT.c.kind == credit.value)
        for each, (debit, credit) in ROUTES.items()
    )
    has_round = select(rounds.c.id).where(rounds.c.id == round_id).exists()
    faults = {
        "an account of it is missing": or_(DEBIT.c.id.is_(None), CREDIT.c.id.is_(None)),
        "its amount is not positive": transfers.c.amount_minor <= 0,
        "it joins two currencies or modes, so neither balances": or_(
            DEBIT.c.currency != CREDIT.c.currency, DEBIT.c.mode != CREDIT.c.mode
        ),
        "it is not between the accounts that its kind joins": ~or_(*routes),
        "it belongs to no stored round": and_(kind.not_in(_OUTSIDE_ROUNDS), ~has_round),
    }
    query = select(transfers.c.id, kind, transfers.c.amount_minor).select_from(ENTRIES)
    for (id, name, amount), fault in faults_in(db, query, faults):
        findings.add("ledger", f"transfer {id}", f"{name} of {amount}: {fault}")


def _check_accounts(db: Connection, findings: Findings) -> None:
    def total(side: ColumnElement[int]) -> ColumnElement[int]:
        amounts = select(func.sum(transfers.c.amount_minor)).where(side == accounts.c.id)
        return func.coalesce(amounts.scalar_subquery(), 0)

    entries = total(transfers.c.credit_account_id) - total(transfers.c.debit_account_id)
    own = select(accounts, entries.label("entries"), players.c.mode.label("players_mode"))
    own = own.select_from(accounts.outerjoin(players)).where(accounts.c.kind.in_(PLAYERS_OWN))
    for row in streamed(db, own):
        subject = f"account {row.id}, player {row.player_id}'s {row.currency} {row.kind}"
        if row.balance_minor != row.entries:
            detail = f"the balance is {row.balance_minor}, but its entries come to {row.entries}"
            findings.add("balance", subject, detail)
        elif row.entries < 0:
            findings.add("balance", subject, f"it is overdrawn by {-row.entries}")
        if row.mode != row.players_mode:
            owner = f"a {row.players_mode} player" if row.players_mode else "no stored player"
            findings.add("balance", subject, f"it holds {row.mode} money for {owner}")


def _check_golden_chips(db: Connection, findings: Findings) -> None:
    grant = chip_grants.c
    kept = select(
        grant.player_id,
        grant.currency,
        *(
            (grant[name] * grant.value_minor).label(name)
            for name in ("granted", "lapsed", "held")  # What is left over was played.
        ),
    )
    booked = select(
        OWNER,
        DEBIT.c.currency,
        moved(Kind.CHIP_GRANT).label("granted"),
        moved(Kind.CHIP_LAPSE).label("lapsed"),
        (moved(Kind.CHIP_GRANT, Kind.CHIP_LAPSE) + moved(Kind.CHIP_RETURN, Kind.CHIP_STAKE)).label(
            "held"
        ),
    ).select_from(ENTRIES)
    booked = booked.where(or_(*(side.c.kind == Account.GOLDEN_CHIPS for side in (DEBIT, CREDIT))))
    for key, name, ours, due in disagreements(db, ("player_id", "currency"), [kept], [booked]):
        subject = f"player {key['player_id']}'s {key['currency']} Golden Chips"
        findings.add("golden-chips", subject, f"the grants have {ours} {name}, the ledger {due}")
