"""Octavia's API and worker. The amphora provider runs its real flows against no-op amphorae,
or against those of traffic/amphorae.py.
In Epoxy the ovn provider runs in the API, and reports through the driver agent."""

from ..layout import EPOXY, REGION, TRAFFIC, ini, write
from ..process import once, run, together
from ..root import inside
from ..traffic import amphorae
from . import mariadb, openstack, ovn

CONFIG, DATA = openstack.config_file("octavia"), openstack.data_folder("octavia")
WORKER_CONFIG = CONFIG.with_name("worker.conf")

APPLICATION = "--module=lab_octavia_api" if EPOXY else "--wsgi-file=/usr/bin/octavia-wsgi"
API = openstack.uwsgi_api("octavia", APPLICATION, processes=2)
WORKER = openstack.worker(
    "octavia-worker",
    [*openstack.program("octavia-worker", "lab_octavia", "octavia"), "--config-file", WORKER_CONFIG],
    "Starting V2 consumer",
)
AGENT = openstack.worker(
    "octavia-driver-agent",
    openstack.program("octavia-driver-agent", "octavia.cmd.driver_agent", "octavia"),
    "OVN provider agent has started",
)
DAEMONS = [AGENT, API, WORKER] if EPOXY else [API, WORKER]

PROVIDERS = "amphora:Amphora,octavia:Deprecated alias of amphora"
WITH_OVN = {
    "api_settings": {"enabled_provider_drivers": f"{PROVIDERS},ovn:OVN"},
    "driver_agent": {"enabled_provider_agents": "ovn"},
    "neutron": openstack.SERVICE_ACCOUNT,
    "ovn": ovn.CONNECTIONS,
}
# The API checks requests against Neutron and makes the VIP port there; the worker has no amphora to plug.
WITHOUT_AMPHORAE = {"controller_worker": {"network_driver": "lab"}}


def _configure():
    openstack.configure(
        "octavia",
        {
            "api_settings": {"enabled_provider_drivers": PROVIDERS},
            "certificates": {"ca_certificate": DATA / "ca.crt", "ca_private_key": DATA / "ca.key"},
            "controller_worker": {
                "amphora_driver": "amphora_noop_driver",
                "compute_driver": "compute_noop_driver",
                "image_driver": "image_noop_driver",
                "network_driver": "allowed_address_pairs_driver",
                "client_ca": DATA / "ca.crt",
                "amp_active_wait_sec": 0,
                "workers": 1,
            },
            "haproxy_amphora": {"server_ca": DATA / "ca.crt"},
            "neutron": {"region_name": REGION},
            "oslo_messaging": {"topic": "octavia_prov"},
            "service_auth": openstack.SERVICE_ACCOUNT,
            "task_flow": {"engine": "serial"},
        },
        WITH_OVN if EPOXY else {},
    )


@once
def make_amphora_authority():
    run(
        "openssl",
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-noenc",
        "-days",
        "3650",
        "-subj",
        "/CN=lab-amphorae",
        "-keyout",
        DATA / "ca.key",
        "-out",
        DATA / "ca.crt",
    )


@once
def migrate():
    mariadb.create("octavia")
    run(*inside("octavia-db-manage", "--config-file", CONFIG, "upgrade", "head"))


def prepare():
    _configure()
    make_amphora_authority()
    migrate()


def up():
    write(WORKER_CONFIG, ini(amphorae.worker_settings() if TRAFFIC else WITHOUT_AMPHORAE))
    if EPOXY:
        AGENT.start()  # the ovn provider does not load without its sockets
    together([API.start, WORKER.start])
