import os

from tests.support.postgres import SHARED_DIRECTORY, Cluster


def pytest_configure(config):
    """Names the one PostgreSQL of this run. It starts only if a test asks for it."""
    if not hasattr(config, "workerinput"):
        cluster = Cluster()
        os.environ[SHARED_DIRECTORY] = str(cluster.directory)
        config.add_cleanup(cluster.remove)
