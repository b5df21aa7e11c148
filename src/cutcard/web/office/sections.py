"""The office's navigation, and the modules that serve it."""

from cutcard.web.office import (
    audit,
    chips,
    exposure,
    features,
    games,
    limits,
    players,
    preview,
    recovery_codes,
    reports,
    rounds,
    versions,
)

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
    games,
    features,
    limits,
    exposure,
    versions,
    preview,
    chips,
    players,
    recovery_codes,
    rounds,
    reports,
    audit,
]
