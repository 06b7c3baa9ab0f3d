"""Amphorae that are Nova servers, as Octavia's real compute and network drivers want them.
plugins/lab_amphora.py runs HAProxy on them, and plugins/lab_heartbeat.py reports on it."""

from .. import seed
from ..layout import REGION
from ..rest import Cloud
from ..services import openstack

FLAVOR = TAG = "amphora"

HEARTBEAT = openstack.worker(
    "octavia-heartbeat", openstack.program("octavia-heartbeat", "lab_heartbeat", "octavia"), "amphorae have booted"
)
DAEMONS = [HEARTBEAT]


def worker_settings():
    """Makes the management network, which Octavia insists on, although nothing here speaks over it."""
    service = Cloud("service")
    network = service.neutron.ensure("networks", "amphorae")["id"]
    service.neutron.ensure(
        "subnets", "amphorae", network_id=network, cidr="172.16.0.0/22", ip_version=4, enable_dhcp=False
    )
    return {
        "controller_worker": {
            "amphora_driver": "lab",
            "compute_driver": "compute_nova_driver",
            "image_driver": "image_glance_driver",
            "amp_image_tag": TAG,
            "amp_flavor_id": FLAVOR,
            "amp_boot_network_list": network,
            "amp_active_wait_sec": 2,
            "amp_active_retries": 150,
        },
        "haproxy_amphora": {"default_connection_limit": 1000, "connection_logging": False},
        "nova": {"region_name": REGION},
        "glance": {"region_name": REGION},
    }


def up():
    service = Cloud("service")
    service.nova.ensure("flavors", FLAVOR, id=FLAVOR, vcpus=1, ram=1024, disk=1)
    seed.blank_image(service, TAG, tags=[TAG])
    HEARTBEAT.start()
