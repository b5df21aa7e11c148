"""The office's navigation, and the modules that serve it."""

from cutcard.web.office import audit, chips, games, limits, players, preview, rounds, versions

NAVIGATION = [
    ("Games", "/office/games"),
    ("Golden Chips", "/office/chips"),
    ("Players", "/office/players"),
    ("Rounds", "/office/rounds"),
    ("Audit log", "/office/audit"),
]

# Each has `pages`, served under /office, and `api`, under /api/v1/office. Only an operator gets
# in, and only an admin may use any method but GET.
SECTIONS = [games, limits, versions, preview, chips, players, rounds, audit]
