"""Network namespaces. Each is held by a sleeping process, not by a mount, so the host keeps no trace of it."""

import contextlib
import os
import shutil
import signal
import sys
from pathlib import Path

from .. import LabError
from ..layout import RUN, SOURCE, TRAFFIC
from ..process import ENVIRONMENT, Daemon, run
from ..root import inside
from ..services import ovn

RECORDS = RUN / "net"
# Where the programs of Open vSwitch and OVN find each other.
SOCKETS = {"OVS_RUNDIR": str(RUN), "OVN_RUNDIR": str(RUN), "OVN_NB_DB": ovn.NORTHBOUND, "OVN_SB_DB": ovn.SOUTHBOUND}


class Namespace:
    def __init__(self, name):
        self.name = name
        self.holder = _Holder(self)

    def exists(self):
        """Until the holder has become `sleep`, it is still in the host's namespace."""
        pid = self.holder.pid()
        with contextlib.suppress(OSError):
            return bool(pid) and Path(f"/proc/{pid}/comm").read_text() == "sleep\n"
        return False

    def path(self):
        if not self.exists():
            raise LabError(f"the namespace {self.name} is gone; run `lab up`")
        return f"/proc/{self.holder.pid()}/ns/net"

    def create(self):
        if not self.exists():
            self.holder.start()
            self.tune({"ipv6/conf/default/accept_ra": 0, "ipv6/conf/default/accept_dad": 0})
            self.ip("link set lo up")

    def enter(self, *command):
        return ["nsenter", f"--net={self.path()}", *command]

    def run(self, *command):
        return run(*self.enter(*inside(*command)), env={**ENVIRONMENT, **SOCKETS})

    def ip(self, *lines):
        self.run("sh", "-ec", "\n".join(f"ip {line}" for line in lines))

    def tune(self, settings):
        """Takes paths under /proc/sys/net, of which each namespace has its own."""
        self.run("sh", "-ec", "\n".join(f"echo {value} > /proc/sys/net/{key}" for key, value in settings.items()))

    def has_link(self, link):
        return f"{link}:" in Path(self.path().replace("ns/net", "net/dev")).read_text().split()

    def connect(self, link, other, other_link, mtu):
        """A cable to another namespace. Its far end stays down."""
        self.ip(f"link add {link} mtu {mtu} up type veth peer name {other_link} mtu {mtu} netns {other.holder.pid()}")

    def daemon(self, name, command, **options):
        return _Resident(self, name, command, **options)

    def remove(self):
        self.holder.stop()
        for record in (RECORDS / self.name).glob("*.pid"):  # in case the holder had ended before them
            self.daemon(record.stem, []).stop()
        shutil.rmtree(RECORDS / self.name, ignore_errors=True)


class _Holder(Daemon):
    def __init__(self, place):
        super().__init__(f"net/{place.name}/holder", ["unshare", "--net", "sleep", "infinity"], probe=place.exists)
        self.place = place

    def stop(self):
        """Ends every process in the namespace, since even one that `lab exec` left behind would keep it alive."""
        if self.place.exists():
            own = os.readlink(self.place.path())
            for process in Path("/proc").glob("[0-9]*"):
                with contextlib.suppress(OSError):
                    if os.readlink(process / "ns/net") == own:
                        os.kill(int(process.name), signal.SIGKILL)
        super().stop()


class _Resident(Daemon):
    def __init__(self, place, name, command, **options):
        super().__init__(f"net/{place.name}/{name}", inside(*command), env=SOCKETS, **options)
        self.place = place

    def command_line(self):
        return self.place.enter(*self.command)


def existing(pattern="*"):
    return [Namespace(folder.name) for folder in sorted(RECORDS.glob(pattern))]


def find(name):
    """A server's namespace is NAME.ID and a pod's NAME.NAMESPACE.pod; the part before a dot will do if it is unique."""
    if not TRAFFIC:
        raise LabError("this lab was made without LAB_TRAFFIC")
    found = existing(name) or existing(f"{name}.*")
    if len(found) != 1:
        raise LabError(f"{name} must be one of: {', '.join(place.name for place in found or existing())}")
    return found[0]


def execute(place, command, tree):
    """runs a command on the network of the client, a server or a pod"""
    if not command:
        raise LabError("no command")
    own = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    words = [str(word) for word in find(place).enter(*(inside(*command) if tree else command))]
    os.execvpe(words[0], words, {**ENVIRONMENT, **SOCKETS} if tree else own)


def caller(place):
    """makes the calls that it reads, from the network of the client, a server or a pod; see plugins/lab_caller.py"""
    execute(place, [sys.executable, SOURCE / "plugins/lab_caller.py"], tree=False)
