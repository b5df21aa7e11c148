"""The office's navigation, and the modules that serve it."""

from cutcard.web.office import audit
from cutcard.web.office.games import exposure, features, limits, overview, preview, versions
from cutcard.web.office.players import accounts, chips, recovery_codes, rounds
from cutcard.web.office.reports import routes

NAVIGATION = [
    ("Games", "/office/games"),
    ("Golden Chips", "/office/chips"),
    ("Players", "/office/players"),
    ("Rounds", "/office/rounds"),
    ("Reports", "/office/reports"),
    ("Audit log", "/office/audit"),
    ("Lab", "/lab"),
]

# Each has `pages`, served under /office, and `api`, under /api/v1/office. Only an operator gets
# in, and only an admin may use any method but GET.
SECTIONS = [
    overview,
    features,
    limits,
    exposure,
    versions,
    preview,
    chips,
    accounts,
    recovery_codes,
    rounds,
    routes,
    audit,
]
