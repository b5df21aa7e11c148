"""A house's group commit, driven from a test's own thread."""

from functools import partial


def submit(casino, player, work):
    """A future of the answer."""
    return casino.http.portal.start_task_soon(partial(casino.house.commits.run, player.id, work))
