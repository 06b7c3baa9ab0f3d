"""The world outside the cloud: the gateway of the network `public`, and two callers beyond it."""

from . import chassis
from .namespace import Namespace

PLACE = Namespace("client")
GATEWAY, NETWORK = "203.0.113.1", "203.0.113.0/24"
CALLERS = ["198.51.100.10", "198.51.100.20"]
DAEMONS = [PLACE.holder]


def up():
    PLACE.create()
    if not PLACE.has_link("eth0"):
        chassis.lay_cable("client", PLACE, "eth0", 1500)
        PLACE.tune({"ipv4/conf/eth0/arp_announce": 2})  # ask as the gateway, whoever is calling
        PLACE.ip(
            *(f"address add {address}/32 dev eth0" for address in CALLERS),
            f"address add {GATEWAY}/24 dev eth0 noprefixroute",
            "link set eth0 up",
            f"route add {NETWORK} dev eth0 src {CALLERS[0]}",
        )
    chassis.plug("br-ex", "client")
