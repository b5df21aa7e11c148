import tomllib

import pytest

from cutcard import RuleError
from cutcard.rules.files.rule_file import RuleFile
from cutcard.simulation.plan import Plan

CLEAN = 'decks = 2\npeek = "ace"\n'


@pytest.mark.parametrize(
    "pasted", [f"```toml\n{CLEAN}```\n", CLEAN.replace(" ", "\u00a0"), f"\ufeff{CLEAN}\u200b"]
)
def test_a_pasted_file_is_the_clean_one_and_is_stored_clean(pasted):
    rules = RuleFile.parse(pasted, "a.toml")
    assert rules.version == RuleFile.parse(CLEAN, "a.toml").version
    assert tomllib.loads(rules.source) == tomllib.loads(CLEAN)


def test_a_valid_file_keeps_its_no_break_spaces():
    assert RuleFile.parse('name = "A\u00a0B"', "a.toml").game.name == "A\u00a0B"


def test_a_pasted_plan_is_read(tmp_path):
    (tmp_path / "plan.toml").write_text('```\ntags\u00a0= "hi-lo"\ninsure = 2\n```', "utf-8")
    assert Plan.read(str(tmp_path / "plan.toml")).insure == 2


def test_a_choice_may_be_in_any_case():
    assert RuleFile.parse('peek = " Never"', "a.toml").game.peek == "never"


def test_a_number_in_quotes_is_told_to_lose_them():
    with pytest.raises(RuleError, match="from 1 to 8, without quotes"):
        RuleFile.parse('decks = "6"', "a.toml")
