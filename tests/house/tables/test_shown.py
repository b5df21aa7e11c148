from hypothesis import given
from pydantic import TypeAdapter

from cutcard.engine.view import View, player_view
from cutcard.house.tables.shown import Shown
from tests.support.random_rounds import random_rounds, seeded

AS_THE_API_DESCRIBES_IT = TypeAdapter(View)


@seeded
@given(random_rounds())
def test_a_view_is_written_as_its_schema_says_and_reads_back_the_same(played):
    for view in map(player_view, played.states):
        written = Shown.of(view).json
        assert written.encode() == AS_THE_API_DESCRIBES_IT.dump_json(view)
        assert Shown(written, view.finished).view == view
