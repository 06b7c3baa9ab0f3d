"""OVN's one chassis: Open vSwitch with its userspace datapath, and ovn-controller. One chassis needs no tunnel."""

import signal

from ..layout import RUN
from ..services import ovn
from .namespace import Namespace

PLACE = Namespace("chassis")
DATABASE = ovn.DATA / "switch.db"
SETTINGS = {
    "system-id": "lab",
    "hostname": "lab",  # Nova's name for its host
    "ovn-remote": ovn.SOUTHBOUND,
    "ovn-encap-type": "geneve",
    "ovn-encap-ip": "127.0.0.1",
    "ovn-bridge-datapath-type": "netdev",
    "ovn-bridge-mappings": "public:br-ex",
    "ovn-cms-options": "enable-chassis-as-gw",
}

RECORDS = PLACE.daemon(
    "ovsdb-server", ["ovsdb-server", DATABASE, f"--remote=punix:{RUN}/db.sock"], banner="ovsdb-server (Open vSwitch)"
)
SWITCH = PLACE.daemon(
    "ovs-vswitchd",
    ["ovs-vswitchd", "--disable-system", "--pidfile"],
    banner="ovs-vswitchd (Open vSwitch)",
    stop_signal=signal.SIGKILL,
)
CONTROLLER = PLACE.daemon("ovn-controller", ["ovn-controller", "--pidfile"], banner="br-int.mgmt: connected")
DAEMONS = [RECORDS, SWITCH, CONTROLLER]


def _vsctl(*arguments):
    PLACE.run("ovs-vsctl", "--timeout=60", *arguments)


def up():
    PLACE.create()
    if not RECORDS.pid():  # the ports of an earlier run have gone with their namespaces
        DATABASE.unlink(missing_ok=True)
        PLACE.run("ovsdb-tool", "create", DATABASE)
    RECORDS.start()
    _vsctl(
        "--no-wait",
        "init",
        "--",
        "set",
        "Open_vSwitch",
        ".",
        "other_config:n-handler-threads=1",
        "other_config:n-revalidator-threads=1",
        *(f'external_ids:{key}="{value}"' for key, value in SETTINGS.items()),
    )
    SWITCH.start()
    _vsctl("--may-exist", "add-br", "br-ex", "--", "set", "Bridge", "br-ex", "datapath_type=netdev")
    CONTROLLER.start()


def lay_cable(socket, place, link, mtu):
    PLACE.connect(socket, place, link, mtu)
    place.run("ethtool", "--offload", link, "tx", "off")  # this datapath would pass on unfinished checksums


def plug(bridge, socket, port_id=None):
    binding = ["--", "set", "Interface", socket, f"external_ids:iface-id={port_id}"] if port_id else []
    _vsctl("--may-exist", "add-port", bridge, socket, *binding)


def unplug(socket):
    _vsctl("--if-exists", "del-port", socket)
