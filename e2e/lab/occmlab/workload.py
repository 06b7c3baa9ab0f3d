"""Making servers and Nodes, and clearing away what tests leave behind."""

from datetime import UTC, datetime

from . import LabError, delays, seed
from .layout import TRAFFIC
from .process import say, wait_for
from .rest import Cloud, HttpError
from .services import kubernetes, mariadb
from .traffic import nodes, pods


def _boot(name, networks):
    cloud, ids = Cloud(), seed.ids()
    known = {network["name"]: network["id"] for network in cloud.neutron.list("networks")}
    if unknown := [network for network in networks if network not in known]:
        raise LabError(f"no network {unknown[0]}; there are: {', '.join(sorted(known))}")
    server_id = cloud.nova.ensure(
        "servers",
        name,
        flavorRef=ids["flavor_id"],
        imageRef=ids["image_id"],
        networks=[{"uuid": known[network]} for network in networks],
    )["id"]

    def built():
        found = cloud.nova("GET", f"servers/{server_id}")["server"]
        return found if found["status"] != "BUILD" else None

    booted = wait_for(f"server {name} boots", built, 120)
    if booted["status"] == "ERROR":
        raise LabError(f"server {name} failed: {booted.get('fault', {}).get('message')}")
    return server_id, [entry["addr"] for entries in booted["addresses"].values() for entry in entries]


def server(name, networks):
    """boots a Nova server unless it exists, and prints its id and addresses"""
    server_id, addresses = _boot(name, networks)
    print(server_id, *addresses)
    return addresses


def node(name, networks, node_ip):
    """boots a server and registers its Node as a kubelet with --cloud-provider=external does"""
    ipv4 = [address for address in server(name, networks) if ":" not in address]
    annotations, addresses = {}, [{"type": "Hostname", "address": name}]
    if node_ip:
        annotations["alpha.kubernetes.io/provided-node-ip"] = ipv4[0]
        addresses.insert(0, {"type": "InternalIP", "address": ipv4[0]})
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    try:
        kubernetes.api()(
            "POST",
            "nodes",
            {
                "metadata": {
                    "name": name,
                    "annotations": annotations,
                    "labels": {
                        "kubernetes.io/hostname": name,
                        "kubernetes.io/os": "linux",
                        "kubernetes.io/arch": "amd64",
                    },
                },
                "spec": {
                    "taints": [
                        {
                            "key": "node.cloudprovider.kubernetes.io/uninitialized",
                            "value": "true",
                            "effect": "NoSchedule",
                        }
                    ]
                },
                "status": {
                    "addresses": addresses,
                    "conditions": [
                        {
                            "type": "Ready",
                            "status": "True",
                            "reason": "KubeletReady",
                            "lastHeartbeatTime": now,
                            "lastTransitionTime": now,
                        }
                    ],
                },
            },
        )
    except HttpError as error:
        if error.status != 409:
            raise
    if TRAFFIC:
        nodes.start(name)


def reset():
    """deletes Services, Nodes, load balancers, floating IPs, servers, routes and security groups"""
    delays.clear()
    if TRAFFIC:
        pods.clear()
    _clear_kubernetes()
    cloud = Cloud()
    for address in cloud.neutron.list("floatingips"):
        cloud.neutron.discard(f"floatingips/{address['id']}")
    cloud.neutron("PUT", f"routers/{seed.ids()['router_id']}", {"router": {"routes": []}})
    for trunk in cloud.neutron.list("trunks"):
        cloud.neutron.discard(f"trunks/{trunk['id']}")
    _clear_load_balancers(cloud)
    for found in cloud.nova.list("servers"):
        cloud.nova.discard(f"servers/{found['id']}")
    wait_for("the servers go", lambda: not cloud.nova.list("servers"), 600, 1)
    for port in cloud.neutron.list("ports"):
        if not port["device_owner"].startswith("network:"):
            cloud.neutron.discard(f"ports/{port['id']}")
    for group in cloud.neutron.list("security-groups"):
        if group["name"] != "default":
            cloud.neutron.discard(f"security-groups/{group['id']}")
    say("the lab is empty")


def _clear_kubernetes():
    kube = kubernetes.api()
    for service in kube("GET", "services")["items"]:
        path = "namespaces/{namespace}/services/{name}".format(**service["metadata"])
        if path != "namespaces/default/services/kubernetes":
            kube("PATCH", path, {"metadata": {"finalizers": None}}, {"Content-Type": "application/merge-patch+json"})
            kube.discard(path)
    kube("DELETE", "nodes")


def _clear_load_balancers(cloud):
    try:
        wait_for(
            "the load balancers settle",
            lambda: (
                not any(
                    found["provisioning_status"].startswith("PENDING") for found in cloud.octavia.list("loadbalancers")
                )
            ),
            30,
            1,
        )
    except LabError:  # Octavia refuses to delete a stuck one; operators mark it ERROR first
        mariadb.query(
            "octavia",
            "UPDATE load_balancer SET provisioning_status = 'ERROR' WHERE provisioning_status LIKE 'PENDING%'",
        )
    for found in cloud.octavia.list("loadbalancers"):
        cloud.octavia.discard(f"loadbalancers/{found['id']}?cascade=true")
    wait_for("the load balancers go", lambda: not cloud.octavia.list("loadbalancers"), 600, 1)
