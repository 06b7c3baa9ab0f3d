"""OVN's two databases and the daemon that translates between them. The chassis is in traffic/chassis.py."""

from ..layout import RUN, STATE
from ..process import Daemon, once, run
from ..root import inside

DATA = STATE / "ovn"
NORTHBOUND, SOUTHBOUND = f"unix:{RUN}/ovn-nb.sock", f"unix:{RUN}/ovn-sb.sock"
CONNECTIONS = {"ovn_nb_connection": NORTHBOUND, "ovn_sb_connection": SOUTHBOUND}


def _database(name, connection):
    return Daemon(
        f"ovn-{name}",
        inside("ovsdb-server", DATA / f"{name}.db", f"--remote=p{connection}", f"--unixctl={RUN}/ovn-{name}.ctl"),
        banner="ovsdb-server (Open vSwitch)",
    )


NORTHD = Daemon(
    "ovn-northd",
    inside("ovn-northd", f"--ovnnb-db={NORTHBOUND}", f"--ovnsb-db={SOUTHBOUND}", f"--unixctl={RUN}/ovn-northd.ctl"),
    banner="ovn-northd lock acquired",
)
DAEMONS = [_database("nb", NORTHBOUND), _database("sb", SOUTHBOUND), NORTHD]


@once
def create_databases():
    DATA.mkdir(exist_ok=True)
    for name in ("nb", "sb"):
        (DATA / f"{name}.db").unlink(missing_ok=True)
        run(*inside("ovsdb-tool", "create", DATA / f"{name}.db", f"/usr/share/ovn/ovn-{name}.ovsschema"))


def up():
    create_databases()
    for daemon in DAEMONS:
        daemon.start()
