"""memcached, for Keystone's cache and the other services' token caches."""

import getpass
import signal

from ..layout import HOST, port
from ..process import Daemon, listening

SERVER = Daemon(
    "memcached",
    [
        "memcached",
        f"--listen={HOST}",
        f"--port={port('memcached')}",
        "--udp-port=0",
        "--threads=1",
        f"--user={getpass.getuser()}",
    ],
    port_name="memcached",
    probe=lambda: listening("memcached"),
    stop_signal=signal.SIGKILL,
)
DAEMONS = [SERVER]


def up():
    SERVER.start()
