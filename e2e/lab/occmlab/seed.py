"""What a new lab contains. Every step can be repeated after an interruption."""

import json

from .layout import EPOXY, LAB, password, write
from .process import once
from .rest import Cloud
from .services import keystone

IDS = LAB / "ids.json"
ROLES = ["member", "load-balancer_member"] + (["creator"] if EPOXY else [])  # Barbican's role


@once
def populate():
    admin = Cloud("admin")
    keystone.add_user(admin, "demo", ROLES)
    demo = Cloud("demo")
    ids = {
        "project_id": demo.project_id,
        "user_id": demo.user_id,
        **_delegations(admin, demo),
        **_networks(admin, demo),
        **_flavor_and_image(admin),
    }
    write(IDS, json.dumps(ids, indent=2) + "\n")


def _delegations(admin, demo):
    trustee = keystone.add_user(admin, "trustee")
    trust = demo.keystone(
        "POST",
        "OS-TRUST/trusts",
        {
            "trust": {
                "trustor_user_id": demo.user_id,
                "trustee_user_id": trustee["id"],
                "project_id": demo.project_id,
                "impersonation": True,
                "roles": [{"name": role} for role in ROLES],
            }
        },
    )["trust"]
    credential = demo.keystone.ensure(
        f"users/{demo.user_id}/application_credentials", "lab", secret=password("application")
    )
    return {"trustee_user_id": trustee["id"], "trust_id": trust["id"], "application_credential_id": credential["id"]}


def _networks(admin, demo):
    def subnet(owner, name, network, cidr, **fields):
        return owner.neutron.ensure(
            "subnets", name, network_id=network, cidr=cidr, ip_version=6 if ":" in cidr else 4, **fields
        )["id"]

    public = admin.neutron.ensure(
        "networks",
        "public",
        **{"router:external": True, "provider:network_type": "flat", "provider:physical_network": "public"},
    )["id"]
    private = demo.neutron.ensure("networks", "private")["id"]
    storage = demo.neutron.ensure("networks", "storage")["id"]
    annex = demo.neutron.ensure("networks", "annex")["id"]
    ids = {
        "public_network_id": public,
        "private_network_id": private,
        "storage_network_id": storage,
        "public_subnet_id": subnet(admin, "public-subnet", public, "203.0.113.0/24", enable_dhcp=False),
        "private_subnet_id": subnet(demo, "private-subnet", private, "10.0.0.0/22"),
        "private_ipv6_subnet_id": subnet(
            demo, "private-ipv6-subnet", private, "fd00:10::/64", ipv6_address_mode="slaac", ipv6_ra_mode="slaac"
        ),
        "storage_subnet_id": subnet(demo, "storage-subnet", storage, "10.1.0.0/22"),
        "annex_subnet_id": subnet(demo, "annex-subnet", annex, "10.2.0.0/22"),
        "annex_ipv6_subnet_id": subnet(
            demo, "annex-ipv6-subnet", annex, "fd00:12::/64", ipv6_address_mode="slaac", ipv6_ra_mode="slaac"
        ),
        "router_id": demo.neutron.ensure("routers", "router", external_gateway_info={"network_id": public})["id"],
    }
    ports = demo.neutron.list(f"ports?device_id={ids['router_id']}")
    attached = {fixed["subnet_id"] for port in ports for fixed in port["fixed_ips"]}
    for name in ("private", "private_ipv6", "annex", "annex_ipv6"):
        if (subnet_id := ids[f"{name}_subnet_id"]) not in attached:
            demo.neutron("PUT", f"routers/{ids['router_id']}/add_router_interface", {"subnet_id": subnet_id})
    return ids


def _flavor_and_image(admin):
    flavor = admin.nova.ensure("flavors", "m1.tiny", vcpus=1, ram=512, disk=1)
    return {"flavor_id": flavor["id"], "image_id": blank_image(admin, "tiny", visibility="public")}


def blank_image(owner, name, **fields):
    found = owner.glance.list(f"images?name={name}")
    image = (
        found[0]
        if found
        else owner.glance("POST", "images", {"name": name, "disk_format": "raw", "container_format": "bare", **fields})
    )
    if image["status"] == "queued":
        owner.glance("PUT", f"images/{image['id']}/file", bytes(1024), {"Content-Type": "application/octet-stream"})
    return image["id"]


def ids():
    return json.loads(IDS.read_text())
