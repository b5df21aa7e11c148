"""Players and two workers on a bad network. One number fixes the cards and every fault."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from threading import Barrier

from tests.support.clients.gambler import is_unavailable
from tests.support.clients.player import outcomes, refused
from tests.support.house.casino import Casino
from tests.support.house.seeding import seed_the_shoes
from tests.support.storage.faults import failing_at

RUNS = range(int(os.environ.get("CUTCARD_FAULT_RUNS", "1")))


@contextmanager
def two_workers(casino, directory, monkeypatch, run):
    seed_the_shoes(monkeypatch, f"seeds {run}")
    with closing(Casino(directory, url=casino.url)) as second_worker:
        yield [casino, second_worker]


def at_once(calls):
    barrier = Barrier(len(calls))

    def call(each):
        barrier.wait()
        return each()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(call, calls))


class Simulation:
    """Each fault befalls the next request of one `Tab`."""

    def __init__(self, workers, chance, longest_transaction=20):
        self.workers, self.chance = workers, chance
        self.faults = [self.no_fault, self.lose_the_reply, self.break_the_transaction]
        self.faults += [self.deliver_late, self.click_twice]
        self.broken = 0
        self._longest_transaction = longest_transaction

    def any_worker(self):
        return self.chance.choice(self.workers).http

    def restart(self):
        self.chance.choice(self.workers).restart()

    def no_fault(self, tab):
        return tab.hear(tab.request().send(self.any_worker()))

    def lose_the_reply(self, tab):
        tab.request().send(self.any_worker())

    def breaking(self):
        return failing_at(self.chance.randrange(self._longest_transaction))

    def break_the_transaction(self, tab):
        request = tab.request()
        with self.breaking() as fault:
            response = request.send(self.any_worker())
        if is_unavailable(response):
            assert fault.struck
            self.broken += 1
        else:
            tab.hear(response)

    def deliver_late(self, tab):
        """A copy of an old request arrives after newer ones, with its key or without."""
        if tab.answered:
            request, answer = self.chance.choice(tab.answered)
            assert request.send(self.any_worker()).content == answer
            if "step" in request.body:
                refused(request._replace(key=None).send(self.any_worker()), 409, "stale-step")

    def click_twice(self, tab):
        """Under two keys. The step lets only one through."""
        request = tab.request()
        if "step" in request.body:
            clicks = [request, request._replace(key=f"{request.key} again")]
            responses = self.send_at_once(clicks)
            first, second = outcomes(responses)
            assert second == ("stale-step" if first == "accepted" else first)
            won = responses[1].is_success
            tab.hear(responses[won], clicks[won])

    def sending(self, request):
        return partial(request.send, self.any_worker())

    def send_at_once(self, requests):
        return at_once([self.sending(request) for request in requests])
