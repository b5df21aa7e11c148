"""A house's group commit, driven from a test's own thread."""

from functools import partial


def submit(casino, player, work, *arguments):
    """A future of the answer."""
    run = partial(casino.house.commits.run, player.id, work, *arguments)
    return casino.http.portal.start_task_soon(run)
