"""A site names a game by its id, or by the code in its rule file."""

from collections.abc import Iterable

from cutcard.rules.errors import Refusal, listed, quoted
from cutcard.rules.game import Game


def id_among(games: Iterable[Game], named: str, currency: str) -> str:
    codes = {game.id: (game.code or game.id).lower() for game in games}
    if named.lower() in codes:
        return named.lower()
    found = [id for id, code in codes.items() if code == named.lower()]
    if not found:
        raise Refusal("no-such-game", f"no game {quoted(named)} is in production in {currency}")
    if len(found) > 1:
        sentence = f"{listed(found, 'and')} have the code {quoted(named)}; name one by its id"
        raise Refusal("ambiguous-game", sentence)
    return found[0]
