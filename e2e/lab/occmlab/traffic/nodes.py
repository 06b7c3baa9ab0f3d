"""What makes a server a Node: kube-proxy on it, and the controllers that hand out pod ranges and list endpoints."""

import shutil

from ..layout import HOST, LAB, RUN, TOOLS, address, port
from ..process import Daemon
from ..root import inside
from ..services import kubernetes
from . import namespace

POD_RANGES = "10.244.0.0/16,fd00:10:244::/56"
KUBECONFIG = kubernetes.PKI / "kubeconfig"  # where the tree can see it
API_SOCKET = RUN / "kube-apiserver.sock"  # the only way out of a namespace
CONTROLLERS = [
    "node-ipam",
    "endpoints",
    "endpointslice",
    "endpointslice-mirroring",
    "serviceaccount",
    "garbage-collector",
]
# As with kubenet, a pod keeps its address within the cloud and borrows its Node's beyond it.
MASQUERADE = """table ip pods; delete table ip pods; table ip pods { chain leaving {
    type nat hook postrouting priority srcnat + 1; ip saddr 10.244.0.0/16 ip daddr != 10.0.0.0/8 masquerade; }; }"""

RELAY = Daemon(
    "kube-relay",
    inside("socat", "-d", "-d", f"UNIX-LISTEN:{API_SOCKET},fork,unlink-early", f"TCP:{address('kube-apiserver')}"),
    banner="listening on",
)
MANAGER = Daemon(
    "kube-controller-manager",
    [
        TOOLS / "bin/kube-controller-manager",
        f"--kubeconfig={KUBECONFIG}",
        "--secure-port=0",
        "--leader-elect=false",
        f"--controllers={','.join(f'{name}-controller' for name in CONTROLLERS)}",
        "--allocate-node-cidrs",
        f"--cluster-cidr={POD_RANGES}",
    ],
    banner="Caches are synced",
)
DAEMONS = [RELAY, MANAGER]


def up():
    shutil.copyfile(LAB / "kubeconfig", KUBECONFIG)
    RELAY.start()
    MANAGER.start()
    for node in kubernetes.api()("GET", "nodes")["items"]:
        if namespace.existing(f"{node['metadata']['name']}.*"):
            start(node["metadata"]["name"])


def start(name):
    place = namespace.find(name)
    place.tune({"ipv4/ip_forward": 1, "ipv6/conf/all/forwarding": 1})
    place.run("nft", MASQUERADE)
    place.daemon(
        "kube-relay",
        [
            "socat",
            "-d",
            "-d",
            f"TCP-LISTEN:{port('kube-apiserver')},bind={HOST},fork,reuseaddr",
            f"UNIX-CONNECT:{API_SOCKET}",
        ],
        banner="listening on",
    ).start()
    place.daemon(
        "kube-proxy",
        [
            "sh",
            "-c",
            'while :; do "$@"; sleep 2; done',
            "again",  # it ends whenever its Node's addresses change
            TOOLS / "bin/kube-proxy",
            f"--kubeconfig={KUBECONFIG}",
            f"--hostname-override={name}",
            "--proxy-mode=nftables",
            f"--cluster-cidr={POD_RANGES}",
            "--nodeport-addresses=0.0.0.0/0,::/0",
            # The size of the connection table is the host's, not the namespace's.
            "--conntrack-max-per-core=0",
            "--conntrack-tcp-timeout-established=0",
            "--conntrack-tcp-timeout-close-wait=0",
            "--oom-score-adj=0",
        ],
    ).start()
