"""Octavia's HAProxy driver. Where it would call the agent in an amphora over HTTPS, it calls this stand-in."""

import hashlib

from octavia.amphorae.backends.agent.api_server import haproxy_compatibility, plug
from octavia.amphorae.backends.utils import interface_file
from octavia.amphorae.drivers.haproxy import rest_api_driver
from octavia.common import constants

from lab_guest import Guest
from occmlab.traffic import machine


class Driver(rest_api_driver.HaproxyAmphoraLoadBalancerDriver):
    def __init__(self):
        super().__init__()
        self.clients = dict.fromkeys(self.clients, Agent())


def _guest(amphora):
    return Guest(amphora.compute_id, amphora.id)


class Agent:
    def get_api_version(self, amphora, **_):
        return {"api_version": "1.0"}

    def get_info(self, amphora, **_):
        return {"api_version": "1.0", "haproxy_version": "{}.{}".format(*haproxy_compatibility.get_haproxy_versions())}

    def get_details(self, amphora):
        """Octavia sizes the TLS session cache by the memory, which is in KiB."""
        return {"cpu_count": 1, "active_tuned_profiles": "", "memory": {"free": 65536, "buffers": 0, "cached": 0}}

    def plug_vip(self, amphora, vip, net_info, fixed_ips=None):
        subnet = {key: net_info[key] for key in ("subnet_cidr", "gateway", "host_routes")}
        agent = plug.Plug(None)
        _guest(amphora).set_link(
            interface_file.VIPInterfaceFile(
                machine.link(net_info["mac_address"]),
                net_info["mtu"],
                agent.render_vips([{"ip_address": vip, **subnet}, *net_info["additional_vips"]]),
                agent.build_vrrp_info(net_info["vrrp_ip"], **subnet),
                fixed_ips,
                constants.TOPOLOGY_SINGLE,
            )
        )

    def plug_network(self, amphora, port):
        if net_info := port.get("vip_net_info"):
            self.plug_vip(amphora, net_info["vip"], net_info, port["fixed_ips"])
        else:
            _guest(amphora).set_link(
                interface_file.PortInterfaceFile(machine.link(port["mac_address"]), port["mtu"], port["fixed_ips"])
            )

    def upload_config(self, amphora, balancer_id, config, **_):
        _guest(amphora).configure(balancer_id, config)

    def reload_listener(self, amphora, balancer_id, *_, **__):
        _guest(amphora).serve(balancer_id)

    start_listener = reload_listener

    def delete_listener(self, amphora, balancer_id):
        _guest(amphora).retire(balancer_id)

    def upload_udp_config(self, *_, **__):
        """UDP and SCTP would need IPVS. Their listeners are accepted and carry nothing."""

    def upload_cert_pem(self, amphora, balancer_id, name, pem):
        path = _guest(amphora).certificate(balancer_id, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pem)

    def get_cert_md5sum(self, amphora, balancer_id, name, **_):
        path = _guest(amphora).certificate(balancer_id, name)
        return hashlib.md5(path.read_bytes()).hexdigest() if path.exists() else None

    def delete_cert_pem(self, amphora, balancer_id, name):
        _guest(amphora).certificate(balancer_id, name).unlink(missing_ok=True)
