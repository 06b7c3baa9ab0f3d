"""etcd and kube-apiserver. There is no controller manager, scheduler or kubelet."""

import base64
import secrets

from .. import rest
from ..layout import HOST, LAB, STATE, TOOLS, address, port, url, write
from ..process import Daemon, once, run

PKI = STATE / "pki"
URL = f"https://{address('kube-apiserver')}"


def _token():
    return (PKI / "tokens.csv").read_text().split(",")[0]


def api():
    return rest.Api(URL + "/api/v1", {"Authorization": f"Bearer {_token()}"})


ETCD = Daemon(
    "etcd",
    [
        TOOLS / "bin/etcd",
        "--name=lab",
        f"--data-dir={STATE}/etcd",
        "--unsafe-no-fsync",
        "--log-level=warn",
        f"--listen-client-urls={url('etcd')}",
        f"--advertise-client-urls={url('etcd')}",
        f"--listen-peer-urls={url('etcd-peer')}",
        f"--initial-advertise-peer-urls={url('etcd-peer')}",
        f"--initial-cluster=lab={url('etcd-peer')}",
    ],
    port_name="etcd",
    probe=lambda: rest.answers(url("etcd") + "/health"),
)
APISERVER = Daemon(
    "kube-apiserver",
    [
        TOOLS / "bin/kube-apiserver",
        f"--etcd-servers={url('etcd')}",
        f"--bind-address={HOST}",
        f"--secure-port={port('kube-apiserver')}",
        f"--advertise-address={HOST}",
        "--endpoint-reconciler-type=none",  # Endpoints may not hold a loopback address
        f"--tls-cert-file={PKI}/apiserver.crt",
        f"--tls-private-key-file={PKI}/apiserver.key",
        "--authorization-mode=Node,RBAC",
        f"--token-auth-file={PKI}/tokens.csv",
        f"--client-ca-file={PKI}/ca.crt",
        f"--requestheader-client-ca-file={PKI}/front-proxy-ca.crt",
        "--requestheader-username-headers=X-Remote-User",
        "--requestheader-group-headers=X-Remote-Group",
        "--requestheader-extra-headers-prefix=X-Remote-Extra-",
        "--service-account-issuer=https://kubernetes.default.svc.cluster.local",
        f"--service-account-key-file={PKI}/accounts.key",
        f"--service-account-signing-key-file={PKI}/accounts.key",
        "--service-cluster-ip-range=10.96.0.0/16,fd00:10:96::/112",
        "--allow-privileged=true",
        "--disable-admission-plugins=TaintNodesByCondition",  # nothing here would lift its not-ready taint
        "--shutdown-watch-termination-grace-period=1s",
        "--shutdown-send-retry-after=true",
    ],
    port_name="kube-apiserver",
    probe=lambda: rest.answers(URL + "/readyz", api().headers),
)
DAEMONS = [ETCD, APISERVER]


def make_certificate(name, *options):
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
        f"/CN=lab-{name}",
        "-keyout",
        PKI / f"{name}.key",
        "-out",
        PKI / f"{name}.crt",
        *options,
    )


@once
def make_keys():
    write(PKI / "tokens.csv", f"{secrets.token_hex(16)},admin,admin,system:masters\n")
    run("openssl", "genrsa", "-out", PKI / "accounts.key", "2048")
    make_certificate("ca")
    make_certificate("front-proxy-ca")
    make_certificate(
        "apiserver",
        "-CA",
        PKI / "ca.crt",
        "-CAkey",
        PKI / "ca.key",
        "-addext",
        "basicConstraints=critical,CA:FALSE",
        "-addext",
        "extendedKeyUsage=serverAuth",
        "-addext",
        f"subjectAltName=IP:{HOST},DNS:localhost",
    )


def _write_kubeconfig():
    write(
        LAB / "kubeconfig",
        f"""\
apiVersion: v1
kind: Config
current-context: lab
clusters:
- name: lab
  cluster:
    server: {URL}
    certificate-authority-data: {base64.b64encode((PKI / "ca.crt").read_bytes()).decode()}
users:
- name: admin
  user:
    token: {_token()}
contexts:
- name: lab
  context:
    cluster: lab
    user: admin
""",
    )


def up():
    make_keys()
    _write_kubeconfig()
    ETCD.start()
    APISERVER.start()
