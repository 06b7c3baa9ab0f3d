"""A Nova server as a namespace, with a cable to the chassis for each of its Neutron ports."""

from . import chassis
from .namespace import Namespace, existing


def create(name, server_id):
    place = find(server_id) or Namespace(f"{name}.{server_id[:8]}")
    place.create()
    return place


def find(server_id):
    return next(iter(existing(f"*.{server_id[:8]}")), None)


def link(mac):
    return "enx" + mac.replace(":", "")


def _socket(port_id):
    return f"tap{port_id[:11]}"


def attach(place, port_id, mac, mtu):
    if not place.has_link(link(mac)):
        chassis.lay_cable(_socket(port_id), place, link(mac), mtu)
        place.ip(f"link set {link(mac)} address {mac}")
    chassis.plug("br-int", _socket(port_id), port_id)


def configure(place, mac, addresses, routes):
    """Does what DHCP would. Of two routes to one destination, the earlier port's wins."""
    metric = 100 + int(place.run("ip", "-oneline", "link", "show", link(mac)).split(":")[0])
    place.ip(
        f"link set {link(mac)} up",
        *(f"address replace {address} dev {link(mac)}" for address in addresses),
        *(
            f"route replace {destination} via {hop} dev {link(mac)} metric {metric} onlink"
            for destination, hop in routes
        ),
    )


def silence(port_id):
    chassis.unplug(_socket(port_id))


def detach(port_id):
    silence(port_id)
    if chassis.PLACE.has_link(_socket(port_id)):
        chassis.PLACE.ip(f"link delete {_socket(port_id)}")
