"""Pods without a kubelet: a Pod object, and plugins/lab_echo.py in a namespace that is routed through its Node."""

import contextlib
import fcntl
import ipaddress
import time

from .. import LabError
from ..layout import RUN, write
from ..process import once, wait_for
from ..services import kubernetes
from . import namespace

IMAGE = "lab-echo"
MTU = 1400  # below that of any Neutron network here
PEM = kubernetes.PKI / "pods.pem"
GATE_SECONDS = 3600
DAEMONS = []


def _split(name):
    return name.split("/") if "/" in name else ("default", name)


def _place(metadata):
    return namespace.Namespace("{name}.{namespace}.pod".format(**metadata))


def _all():
    return [pod for pod in kubernetes.api()("GET", "pods")["items"] if pod["spec"]["containers"][0]["image"] == IMAGE]


@once
def make_certificate():
    kubernetes.make_certificate("pods", "-addext", "subjectAltName=DNS:*.example.com")
    write(PEM, PEM.with_suffix(".crt").read_text() + PEM.with_suffix(".key").read_text())


def up():
    make_certificate()
    for pod in _all():
        if pod["status"].get("podIPs") and namespace.existing(f"{pod['spec']['nodeName']}.*"):
            _start(pod, [entry["ip"] for entry in pod["status"]["podIPs"]])


def create(node, name, services, labels, ports, gates):
    """runs an echo server as a ready Pod on the Node, and prints its addresses"""
    namespace.find(node)
    if not all("=" in label for label in labels):
        raise LabError("a label must be KEY=VALUE")
    kube = kubernetes.api()
    home, name = _split(name) if "/" in name or not services else (_split(services[0])[0], name)
    selector, targets = _wanted_by(
        [kube("GET", "namespaces/{}/services/{}".format(*_split(each))) for each in services]
    )
    ports = [*targets, *({"containerPort": port} for port in ports)] or [{"containerPort": 8080}]
    ranges = wait_for(f"{node} gets a pod range", lambda: kube("GET", f"nodes/{node}")["spec"].get("podCIDRs"), 30)
    path = f"namespaces/{home}/pods/{name}"
    pod = kube(
        "POST",
        f"namespaces/{home}/pods",
        {
            "metadata": {"name": name, "labels": selector | dict(label.split("=", 1) for label in labels)},
            "spec": {
                "nodeName": node,
                "terminationGracePeriodSeconds": 0,
                "automountServiceAccountToken": False,
                "readinessGates": [{"conditionType": gate} for gate in gates],
                "containers": [{"name": "echo", "image": IMAGE, "ports": ports}],
            },
        },
    )
    with _addresses_locked():
        addresses = _free_addresses(ranges)
        _report(path, {"podIP": addresses[0], "podIPs": [{"ip": address} for address in addresses]})
    _start(pod, addresses)
    _report(
        path,
        {
            "phase": "Running",
            "containerStatuses": [{"name": "echo", "image": IMAGE, "ready": True, "state": {"running": {}}}],
            "conditions": [{"type": "ContainersReady", "status": "True"}, {"type": "Ready", "status": str(not gates)}],
        },
    )
    if gates:
        wait_for("the readiness gates open", lambda: set(gates) <= _conditions_met(path), GATE_SECONDS, 0.5)
        _report(path, {"conditions": [{"type": "Ready", "status": "True"}]})
    print(*addresses)


@contextlib.contextmanager
def _addresses_locked():
    with (RUN / "pod-addresses.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _conditions_met(path):
    return {met["type"] for met in kubernetes.api()("GET", path)["status"]["conditions"] if met["status"] == "True"}


def _report(path, status):
    kubernetes.api()(
        "PATCH", f"{path}/status", {"status": status}, {"Content-Type": "application/strategic-merge-patch+json"}
    )


def _wanted_by(services):
    """The labels and container ports that make a pod an endpoint of these Services."""
    labels, ports, numbers = {}, [], {}
    for service in services:
        if not service["spec"].get("selector"):
            raise LabError(f"the Service {service['metadata']['name']} has no selector")
        labels |= service["spec"]["selector"]
        for wanted in service["spec"]["ports"]:
            target = wanted["targetPort"]
            port = (
                {"containerPort": target}
                if isinstance(target, int)
                else {"name": target, "containerPort": numbers.setdefault(target, 9000 + len(numbers))}
            )
            if (port := {**port, "protocol": wanted["protocol"]}) not in ports:
                ports.append(port)
    return labels, ports


def _free_addresses(ranges):
    taken = {entry["ip"] for pod in _all() for entry in pod["status"].get("podIPs", [])}
    networks = [ipaddress.ip_network(cidr) for cidr in ranges]
    number = next(number for number in range(2, 255) if str(networks[0][number]) not in taken)
    return [str(network[number]) for network in networks]


def _start(pod, addresses):
    place, node = _place(pod["metadata"]), namespace.find(pod["spec"]["nodeName"])
    ports = {port["containerPort"] for port in pod["spec"]["containers"][0]["ports"]}
    echo = place.daemon("echo", ["python3", "-m", "lab_echo", pod["metadata"]["name"], PEM, *ports], banner="listening")
    if echo.pid() and place.has_link("eth0"):
        return
    place.remove()
    place.create()
    link = f"pod{pod['metadata']['uid'][:8]}"
    node.connect(link, place, "eth0", MTU)
    place.ip("link set eth0 up")
    for address in addresses:
        gateway = ipaddress.ip_network(f"{address}/{64 if ':' in address else 24}", strict=False)[1]
        node.ip(f"address add {gateway} dev {link}", f"route replace {address} dev {link}")
        place.ip(f"address add {address} dev eth0", f"route add default via {gateway} dev eth0 onlink")
    echo.start()


def delete(name, grace=0):
    """deletes the Pod and ends its echo server"""
    home, name = _split(name)
    if grace:
        kubernetes.api().discard(f"namespaces/{home}/pods/{name}?gracePeriodSeconds={grace}")
        time.sleep(grace)
    kubernetes.api().discard(f"namespaces/{home}/pods/{name}?gracePeriodSeconds=0")
    _place({"name": name, "namespace": home}).remove()


def clear():
    for pod in _all():
        delete("{namespace}/{name}".format(**pod["metadata"]))
    for place in namespace.existing("*.pod"):
        place.remove()
