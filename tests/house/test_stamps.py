import pytest

from cutcard.house.games.limit_sheets import Stakes
from cutcard.house.stamps import check_stamp, stamp_of
from cutcard.rules.errors import Refusal


def test_a_stamp_follows_the_state_and_nothing_else():
    assert stamp_of(Stakes(1, 5), "EUR") == stamp_of(Stakes(1, 5), "EUR")
    assert stamp_of(Stakes(1, 5), "EUR") != stamp_of(Stakes(1, 6), "EUR")
    assert stamp_of("ab", "c") != stamp_of("a", "bc")


@pytest.mark.parametrize("seen", ["", stamp_of("old")])
def test_a_change_is_refused_unless_its_stamp_is_current_or_left_out(seen):
    current = stamp_of("new")
    check_stamp(current, current, "the limits")
    check_stamp(None, current, "the limits")
    with pytest.raises(Refusal, match="the limits changed after you last looked") as refusal:
        check_stamp(seen, current, "the limits")
    assert refusal.value.code == "out-of-date"
