"""A real PostgreSQL in a scratch directory, reached only by a socket in that directory."""

import atexit
import fcntl
import os
import pwd
import secrets
import shutil
import subprocess
import tempfile
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import psycopg

from cutcard.house.games.catalogue import read_games
from cutcard.house.house import House
from cutcard.house.storage.database import Database

# The process that runs the tests names a directory here, so that its workers share one cluster.
SHARED_DIRECTORY = "CUTCARD_TEST_CLUSTER"
_USER = "cutcard"
_TEMPLATE = "new_house"

TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
_END_OTHER_SESSIONS = (
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
    "WHERE datname = current_database() AND pid <> pg_backend_pid()"
)
# A row of the catalogue has a new xmin after any change. Statistics would sway later plans.
_SHAPE = " UNION ALL ".join(
    f"SELECT sum(xmin::text::bigint) FROM {rows}"
    for rows in ("pg_class", "pg_constraint", "pg_trigger", "pg_db_role_setting", "pg_statistic")
)


def program(name):
    """Debian keeps the server's programs off PATH, in a directory for each version."""
    debian = sorted(
        Path("/usr/lib/postgresql").glob("*/bin"), key=lambda at: -float(at.parent.name)
    )
    initdb = shutil.which("initdb", path=os.pathsep.join([*map(str, debian), os.environ["PATH"]]))
    assert initdb, "the tests need PostgreSQL; on Debian: sudo apt-get install postgresql"
    return Path(initdb).resolve().with_name(name)


def _owner():
    """PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def new_directory():
    """With a short path, since a socket's is limited to a hundred bytes."""
    directory = tempfile.mkdtemp(prefix="cutcard-pg-", dir="/tmp")
    if owner := _owner():
        os.chown(directory, owner["user"], owner["group"])
    return directory


def _sweeper(directory):
    """Deletes the directory if this process dies, and PostgreSQL then stops within a minute."""
    command = ["sh", "-c", 'read -r done || rm -rf -- "$0"', directory]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True, **quiet)


class Cluster:
    """Unless `durable`, it does not wait for the disk. A commit still outlives its process."""

    def __init__(self, directory=None, durable=False):
        self.directory = Path(directory or new_directory())
        self._sweeper = None if directory else _sweeper(self.directory)
        self._data = self.directory / "data"
        self._durable = durable
        self._spare = []

    def __enter__(self):
        try:
            self.create()
        except BaseException:
            self.remove()
            raise
        return self

    def __exit__(self, *_):
        self.remove()

    def create(self):
        self._run("initdb", f"--username={_USER}", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        settings = ["listen_addresses = ''", f"unix_socket_directories = '{self.directory}'"]
        if not self._durable:
            settings += ["fsync = off", "autovacuum = off", "shared_buffers = 32MB", "jit = off"]
        with (self._data / "postgresql.conf").open("a") as file:
            file.write("\n".join([*settings, "max_connections = 200", "port = 5432", ""]))
        self.start()
        self.administer(f"CREATE DATABASE {_TEMPLATE}")
        with closing(Database(self.url(_TEMPLATE))) as database:
            House(database, read_games())

    def start(self):
        self._run("pg_ctl", "start", "--wait", f"--log={self.directory / 'log'}")

    def crash(self):
        """Stops without a checkpoint, so the next start has to recover from the log."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def remove(self):
        if (self._data / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self.directory)
        if self._sweeper:
            self._sweeper.communicate(b"done\n")

    def url(self, name):
        return f"postgresql://{_USER}@/{name}?host={self.directory}&port=5432"

    def administer(self, sql):
        with psycopg.connect(self.url("postgres"), autocommit=True) as db:
            db.execute(sql)

    @contextmanager
    def database(self, empty=False):
        """The URL of a house as it is after its first start, or of a database with no tables."""
        name, template = f"house_{secrets.token_hex(6)}", "template0" if empty else _TEMPLATE
        self.administer(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield self.url(name)
        finally:
            self.administer(f"DROP DATABASE {name} WITH (FORCE)")

    @contextmanager
    def borrowed(self):
        """As `database`, at a fraction of the cost: one that a test is done with is wiped."""
        house = self._spare.pop() if self._spare else _Reusable(self)
        try:
            yield house.url
        finally:
            if house.wipe():
                self._spare.append(house)

    def _run(self, name, *arguments):
        command = [program(name), f"--pgdata={self._data}", *arguments]
        ran = subprocess.run(command, cwd="/", capture_output=True, text=True, **_owner())
        assert ran.returncode == 0, ran.stdout + ran.stderr


class _Reusable:
    def __init__(self, cluster):
        name = f"house_{secrets.token_hex(6)}"
        cluster.administer(f"CREATE DATABASE {name} TEMPLATE {_TEMPLATE}")
        self.url = cluster.url(name)
        self._db = db = psycopg.connect(self.url, autocommit=True)
        atexit.register(db.close)
        db.execute("SET session_replication_role = replica")  # No trigger fires.
        self._wiping = [_END_OTHER_SESSIONS]
        for (table,) in db.execute(TABLES).fetchall():
            self._wiping.append(f"DELETE FROM {table}")
            if db.execute(f"SELECT FROM {table}").rowcount:
                db.execute(f"CREATE TEMPORARY TABLE first_{table} AS TABLE {table}")
                self._wiping.append(f"INSERT INTO {table} TABLE first_{table}")
        for sequence, last in db.execute("SELECT sequencename, last_value FROM pg_sequences"):
            self._wiping.append(f"SELECT setval('{sequence}', {last or 1}, {last is not None})")
        self._shape = db.execute(_SHAPE).fetchall()

    def wipe(self):
        """Unless more than its rows have been changed."""
        if self._db.execute(_SHAPE).fetchall() != self._shape:
            self._db.close()
            return False
        self._db.execute("; ".join(self._wiping))
        return True


@cache
def shared_cluster():
    """Made by whoever needs it first. A test that stops PostgreSQL makes its own."""
    cluster = Cluster(os.environ.get(SHARED_DIRECTORY))
    if SHARED_DIRECTORY not in os.environ:
        atexit.register(cluster.remove)
    with (cluster.directory / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (cluster.directory / "data").exists():
            cluster.create()
    return cluster
