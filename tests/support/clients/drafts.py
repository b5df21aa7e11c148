"""Drafts for the lab, and its page's markup as a test reads it."""

from html.parser import HTMLParser

from cutcard.rules.files.rule_file import SHIPPED

PAIRS = """# My own game.
decks = 6  # For now.

# The bet.
[side_bets.pairs]
name = "Pairs"
looks_at = "seat"
lines = [
    # Rare.
    { name = "Suited", pays = "25:1", when = { same_rank = true, same_suit = true } },
    { name = "Any", pays = "6:1", when = { same_rank = true } },  # Common.
]

# In minor units.
[limits]
table_max = 300_000
"""


def shipped(game):
    return (SHIPPED / f"{game}.toml").read_text("utf-8")


def draft(source=PAIRS):
    return {"name": "mine.toml", "source": source}


def elements(html):
    """Each as its attributes, with its name under `tag`."""
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append({"tag": tag, **dict(attributes)})
    parser.feed(html)
    return found
