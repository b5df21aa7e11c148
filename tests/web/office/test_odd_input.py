"""Whatever is typed stays text, and nothing that is typed gets a 5xx."""

import json

import pytest

from tests.support.clients.operator import forms, words
from tests.support.clients.player import accepted
from tests.support.clients.site import Site
from tests.support.house.casino import WIN

pytestmark = pytest.mark.usefixtures("no_studies")

MARKUP = "</script><img src=x> \"'{{7*7}}%s{max}"
ODD = ["", "\0", "\ud800", "x" * 600, "-1", "9" * 30, "²", "0001-01-01", "9999-12-31", MARKUP]


def test_names_reasons_and_rule_files_stay_text_on_every_page(casino, admin, player):
    source = f"name = {json.dumps(MARKUP)}\nsummary = {json.dumps(MARKUP)}"
    new = accepted(admin.upload("classic", source))["newest_version"]
    admin.release("classic")
    round = casino.deal(player, WIN, client_seed=MARKUP)["id"]
    accepted(admin.post(f"players/{player.id}/name", name=MARKUP))
    accepted(admin.post(f"rounds/{round}/void", reason=MARKUP))
    game = "games/classic"
    for path in [
        *["games", game, f"{game}/limits/FUN", f"{game}/versions/{new}", f"{game}/preview/FUN"],
        *["chips", "players", f"players/{player.id}", "audit", f"audit?q={MARKUP}"],
        *["rounds", f"rounds/{round}", f"rounds/{round}/replay"],
    ]:
        page = admin.page(path)
        assert MARKUP in words(page), path
        assert "<img src=x" not in page.text, path


@pytest.fixture
def requests(casino, admin, player):
    """Good fields for each route that changes something, as a form and as JSON alike."""
    round, who = casino.deal(player, WIN)["id"], f"players/{player.id}"
    grant = {"players": [player.id], "currency": "FUN", "value": 1000, "count": 1}
    return {
        "games/classic/currencies": {"currency": "EUR"},
        "games/break-the-house/paytables/break-the-house": {"paytable": "2"},
        f"{who}/name": {"name": "Zoë"},
        f"{who}/block": {"blocked": True, "reason": "R"},
        f"{who}/adjustments": {"currency": "FUN", "amount": 1, "reason": "R"},
        f"rounds/{round}/void": {"step": 0, "reason": "R"},
        "golden-chips": grant | {"games": ["classic"], "expires_at": "2031-01-01T00:00:00Z"},
        "sites": {"name": "Other", "origins": ["https://other.example"]},
        f"sites/{Site(casino).id}": {"name": "Lucky", "origins": ["https://lucky.example"]},
        "sessions": {"name": "nobody", "password": "wrong"},
    }


def test_an_odd_value_in_any_field_of_the_api(casino, admin, requests):
    headers = {"Authorization": f"Bearer {admin.token}", "Content-Type": "application/json"}
    for route, good in requests.items():
        for field, usual in good.items():
            is_text = isinstance(usual[0] if isinstance(usual, list) else usual, str)
            for odd in [*ODD[:4], MARKUP, "0001-01-01T00:00:00+23:00"] if is_text else [-1, 10**30]:
                body = json.dumps(good | {field: [odd] if isinstance(usual, list) else odd})
                response = casino.http.post(
                    f"/api/v1/office/{route}", content=body, headers=headers
                )
                assert response.status_code < 500, (route, body)


def test_an_odd_value_in_any_field_of_a_form(admin, requests):
    requests["chips"] = requests.pop("golden-chips") | {"expires_at": "2031-01-01"}
    del requests["sessions"]
    for route, good in requests.items():
        for odd in filter(str.isascii, ODD):
            # With the page's own stamp, or nothing would get as far as being read.
            stamped = forms(admin.page("/".join(route.split("/")[:2]))).get(route, {})
            page = admin.submit(route, stamped | dict.fromkeys(good, odd) | {"currency": "FUN"})
            assert page.status_code < 500, (route, odd)
            assert "<img src=x" not in page.text


def test_an_odd_value_in_any_search(admin):
    for odd in ["%00", "%ED%A0%80", *ODD[3:]]:
        for path in ["players?q=", "audit?q=", "rounds?id=", "rounds?day=", "rounds?before="]:
            assert admin.page(path + odd).status_code < 500, (path, odd)
        for path in ["players?holding=", "players?site=", "rounds?site=", "reports?site="]:
            assert admin.page(path + odd).status_code < 500, (path, odd)
        assert admin.page(f"games/classic/limits/{odd}").status_code == 404
