"""Checks the books against the rounds, and the rounds against their seeds and their rules."""

from cutcard.fairness.shuffle import shuffle_for_round
from cutcard.house.audit.books import check_books
from cutcard.house.audit.findings import Findings
from cutcard.house.audit.rounds import Replayer
from cutcard.house.audit.shoes import check_seeds, check_shoes
from cutcard.house.audit.sites import check_sites
from cutcard.house.audit.takings import BetTakings, check_player_takings
from cutcard.house.storage.database import Database
from cutcard.house.tables.dealing import Shuffler


def audit(database: Database, shuffler: Shuffler = shuffle_for_round) -> Findings:
    """In one reading transaction, so it sees one moment of a house that is in play."""
    findings, takings = Findings(), BetTakings()
    database.check_intact(thorough=True)
    with database.reading() as db:
        try:
            check_books(db, findings)
            check_shoes(db, findings, Replayer(db, findings, takings, shuffler))
            check_seeds(db, findings)
            takings.check(db, findings)
            check_player_takings(db, findings)
            check_sites(db, findings)
        except (ValueError, TypeError) as error:  # SQLite lets any column hold anything.
            detail = f"a value is not of its column's type, so the audit stopped early: {error}"
            findings.add("database", "the database", detail)
    return findings
