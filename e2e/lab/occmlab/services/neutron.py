"""Neutron's API with ML2, over OVN in Epoxy, and no agents. Without a chassis, plugins/lab_neutron.py binds ports."""

import time

from ..layout import EPOXY, HOST, STOCK, TRAFFIC, port
from ..process import once, run
from . import mariadb, openstack, ovn

if EPOXY:  # by the start time, the workers tell themselves from those of an earlier run
    API = openstack.uwsgi_api(
        "neutron", "--module=neutron.wsgi.api", f"--set=start-time={int(time.time())}", processes=2
    )
else:
    API = openstack.api("neutron", openstack.program("neutron-server", "neutron.cmd.eventlet.server", "neutron"))
DAEMONS = [API]

OVER_OVN = {
    "DEFAULT": {"service_plugins": "ovn-router,trunk"},
    "ml2": {
        "mechanism_drivers": "ovn" if TRAFFIC else "ovn,lab",
        "type_drivers": "flat,geneve",
        "tenant_network_types": "geneve",
    },
    "ml2_type_geneve": {"vni_ranges": "1:200", "max_header_size": 38},
    "ovn": ovn.CONNECTIONS,
}


def _configure():
    openstack.configure(
        "neutron",
        {
            "DEFAULT": {
                "bind_host": HOST,
                "bind_port": port("neutron"),
                "api_workers": 2,
                "rpc_workers": 1,
                "rpc_state_report_workers": 0,
                "api_paste_config": STOCK / "neutron-common/api-paste.ini",
                "state_path": openstack.data_folder("neutron"),
                "core_plugin": "ml2",
                "service_plugins": "router,trunk",
                "max_routes": 1000,
                "dhcp_agent_notification": False,
                "network_auto_schedule": False,
                "router_auto_schedule": False,
                "enable_dvr": False,
            },
            "ml2": {
                "mechanism_drivers": "lab",
                "type_drivers": "flat,vxlan",
                "tenant_network_types": "vxlan",
                "extension_drivers": "port_security",
            },
            "ml2_type_vxlan": {"vni_ranges": "1:200"},
            "nova": openstack.SERVICE_ACCOUNT,
            "placement": openstack.SERVICE_ACCOUNT,
            "quotas": {
                f"quota_{kind}": -1
                for kind in (
                    "network",
                    "subnet",
                    "port",
                    "router",
                    "floatingip",
                    "security_group",
                    "security_group_rule",
                )
            },
        },
        OVER_OVN if EPOXY else {},
    )


@once
def migrate():
    mariadb.create("neutron")
    run(
        *openstack.program("neutron-db-manage", "neutron.db.migration.cli", "neutron"),
        "--subproject",
        "neutron",
        "upgrade",
        "heads",
    )


def prepare():
    _configure()
    migrate()


def up():
    API.start()
