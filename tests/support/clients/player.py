"""A player who talks to the HTTP API, in process or over a socket."""

PASSES = ("decline-all", "stand", "no-more-bets", "play-on")


def main(amount=100, seat=1):
    return {"seat": seat, "bet": "main", "amount": amount}


def accepted(response):
    assert response.status_code == 200, response.text
    assert response.headers["content-type"] == "application/json"
    return response.json()


def refused(response, status, code=None):
    """Checks what every refusal has in common, and returns the problem."""
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    problem = response.json()
    assert problem["status"] == status, problem
    assert problem["title"], problem
    assert problem["code"] == code if code else problem["code"], problem
    assert problem["detail"].endswith((".", "?")), problem
    assert not problem["detail"].endswith(("..", "?.")), problem
    assert len(problem["detail"]) < 300, problem
    return problem


def outcomes(responses):
    return sorted(response.json().get("code", "accepted") for response in responses)


class Player:
    """Methods that change something return the response; the others return its JSON."""

    def __init__(self, http, token=None):
        self.http = http
        self.token = token or accepted(http.post("/api/v1/guests"))["token"]

    def get(self, route):
        return self.http.get(f"/api/v1/{route}", headers={"Authorization": f"Bearer {self.token}"})

    def post(self, route, body, key=None, content_type="application/json"):
        """Text and bytes are sent as they are."""
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": content_type}
        headers |= {} if key is None else {"Idempotency-Key": key}
        sent = {"content" if isinstance(body, str | bytes) else "json": body}
        return self.http.post(f"/api/v1/{route}", headers=headers, **sent)

    def send(self, method, route, **body):
        headers = {"Authorization": f"Bearer {self.token}"}
        return self.http.request(method, f"/api/v1/{route}", headers=headers, json=body or None)

    def me(self, currency=None):
        return accepted(self.get(f"me?currency={currency}" if currency else "me"))

    def fetch(self, round):
        return accepted(self.get(f"rounds/{round['id']}"))

    def deposit(self, amount, key=None):
        return self.post("deposits", {"amount": amount}, key)

    def start(self, game="classic", bets=None, key=None, **fields):
        bets = [main()] if bets is None else bets
        return self.post("rounds", {"game": game, "bets": bets, **fields}, key)

    def act(self, round, action, key=None, **fields):
        body = {"step": round["step"], "action": action, **fields}
        return self.post(f"rounds/{round['id']}/actions", body, key)

    def finish(self, round):
        """Stakes nothing more and draws no card."""
        while not round["finished"]:
            action = next(name for name in PASSES if name in round["legal"])
            round = accepted(self.act(round, action))
        return round

    def play(self, game="classic", bets=None, **fields):
        return self.finish(accepted(self.start(game, bets, **fields)))
