"""MariaDB, tuned for speed over durability."""

import getpass
import shutil

from .. import LabError
from ..layout import HOST, RUN, STATE, address, password, port
from ..process import Daemon, once, run

DATA, SOCKET = STATE / "mariadb", RUN / "mariadb.sock"
OPTIONS = [
    "--no-defaults",
    f"--datadir={DATA}",
    f"--user={getpass.getuser()}",
    "--skip-name-resolve",
    "--innodb-log-file-size=32M",
    "--innodb-flush-log-at-trx-commit=0",
    "--innodb-file-per-table=0",
]


def query(database, statement):
    return run(
        "mariadb", "--no-defaults", f"--socket={SOCKET}", "--batch", f"--database={database}", f"--execute={statement}"
    )


def print_query(database, statement):
    """runs SQL in keystone, nova, nova_api, neutron, octavia, glance, placement or barbican"""
    print(query(database, statement), end="")


def _answers():
    try:
        return bool(query("mysql", "SELECT 1"))
    except LabError:
        return False


SERVER = Daemon(
    "mariadb",
    [
        "mariadbd",
        *OPTIONS,
        f"--bind-address={HOST}",
        f"--port={port('mariadb')}",
        f"--socket={SOCKET}",
        "--innodb-buffer-pool-size=256M",
        "--max-connections=500",
        "--debug-no-sync",
    ],
    port_name="mariadb",
    probe=_answers,
)
DAEMONS = [SERVER]


@once
def initialise():
    shutil.rmtree(DATA, ignore_errors=True)
    run("mariadb-install-db", *OPTIONS, "--skip-test-db")


@once
def add_account():
    query("mysql", f"GRANT ALL ON *.* TO openstack@'{HOST}' IDENTIFIED BY '{password('mariadb')}'")


def up():
    initialise()
    SERVER.start()
    add_account()


def create(database):
    """Starts the database afresh, so that an interrupted migration can be repeated."""
    query("mysql", f"CREATE OR REPLACE DATABASE {database} CHARACTER SET utf8 COLLATE utf8_general_ci")


def connection(database):
    return f"mysql+pymysql://openstack:{password('mariadb')}@{address('mariadb')}/{database}?charset=utf8"
