"""Where things are: folders, ports and the lab's throw-away passwords."""

import os
import sys
from pathlib import Path

_DEFAULTS = {"zed": ("/var/tmp/occm-lab", "21000"), "epoxy": ("/var/tmp/occm-lab-epoxy", "22000")}
_ASKED = os.environ.get("LAB_RELEASE")
if _ASKED and _ASKED not in _DEFAULTS:
    sys.exit(f"lab: no release {_ASKED}; there are: {', '.join(_DEFAULTS)}")

SOURCE = Path(__file__).resolve().parent.parent
LAB = Path(os.environ.get("LAB_DIR") or _DEFAULTS[_ASKED or "zed"][0]).resolve()
ROOT = LAB / "root"  # Epoxy's Debian 13, made by `install`
TOOLS = LAB / "tools"  # Kubernetes programs, made by `install`
STOCK = LAB / "stock"  # Debian's stock OpenStack configuration, made by `install`
STATE = LAB / "state"  # everything that `up` makes, apart from the logs and the clients' files
ETC = STATE / "etc"
RUN = STATE / "run"
PLUGINS = STATE / "plugins"
LOGS = LAB / "logs"

HOST = "127.0.0.1"
REGION = "RegionOne"

_OFFSETS = (
    "kube-apiserver",
    "keystone",
    "nova",
    "neutron",
    "octavia",
    "glance",
    "placement",
    "barbican",
    "etcd",
    "etcd-peer",
    "mariadb",
    "memcached",
    "rabbitmq",
    "rabbitmq-distribution",
    "epmd",
)
_SETTINGS = STATE / "settings"


def _setting(name, default):
    """A lab keeps the settings that it was first brought up with."""
    saved = _SETTINGS / name
    return saved.read_text() if saved.exists() else os.environ.get(name) or default


IN_TREE = "LAB_IN_TREE" in os.environ  # true for a plugin, which runs inside ROOT and cannot see it
RELEASE = "epoxy" if IN_TREE or ROOT.exists() else "zed" if STOCK.exists() else _ASKED or "zed"
if _ASKED and _ASKED != RELEASE:
    sys.exit(f"lab: {LAB} holds {RELEASE}; for {_ASKED}, unset LAB_DIR or name another folder")
EPOXY = RELEASE == "epoxy"
PORT_BASE = int(_setting("LAB_PORT_BASE", _DEFAULTS[RELEASE][1]))
TRAFFIC = (_SETTINGS / "LAB_TRAFFIC").exists() if _SETTINGS.exists() else bool(os.environ.get("LAB_TRAFFIC"))


def save_settings():
    if TRAFFIC:
        write(_SETTINGS / "LAB_TRAFFIC", "1")
    write(_SETTINGS / "LAB_PORT_BASE", str(PORT_BASE))


def port(name):
    return PORT_BASE + _OFFSETS.index(name)


def address(name):
    return f"{HOST}:{port(name)}"


def url(name):
    return f"http://{address(name)}"


def password(user):
    return f"{user}-lab-secret"


def write(path, text):
    """Replaces the file in one step, so that no reader sees half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    staged = path.with_name(path.name + ".new")
    staged.write_text(text)
    return staged.replace(path)


def ini(sections):
    return "\n".join(
        f"[{name}]\n" + "".join(f"{key}={value}\n" for key, value in options.items())
        for name, options in sections.items()
    )


AUTH_URL = url("keystone") + "/v3"
