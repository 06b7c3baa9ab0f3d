"""Fetches the software. Only Debian's library packages are used: they add no OpenStack users, units or settings."""

import contextlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from .layout import EPOXY, LAB, ROOT, STOCK, TOOLS
from .process import run, say

BASE = ["mariadb-server-core", "mariadb-client-core", "rabbitmq-server", "memcached", "openssl"]
OPENSTACK = [
    "uwsgi-core",
    "uwsgi-plugin-python3",
    "python3-pymysql",
    "python3-memcache",
    "python3-keystone",
    "python3-glance",
    "python3-placement",
    "python3-nova",
    "python3-neutron",
    "python3-octavia",
]
DEBIAN = BASE + (["mmdebstrap"] if EPOXY else OPENSTACK)
DATA_PLANE = ["openvswitch-switch", "ovn-host", "haproxy", "nftables", "iproute2", "ethtool", "socat"]
IN_ROOT = OPENSTACK + ["python3-barbican", "python3-ovn-octavia-provider", "ovn-central", "netbase"] + DATA_PLANE
# Unpacked, not installed, for their WSGI pipeline definitions.
STOCK_CONFIGURATION = ["glance-common", "nova-common", "neutron-common"] + (["barbican-common"] if EPOXY else [])
CONDA = ["kubernetes-server=1.34.3", "kubernetes-client=1.34.3", "etcd", "kubernetes-helm", "kustomize"]
CALLER = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}  # the package clients need the caller's settings


def install():
    """installs the Debian and conda-forge packages that are missing"""
    LAB.mkdir(parents=True, exist_ok=True)
    missing = [package for package in DEBIAN if not _installed(package)]
    packed = [package for package in STOCK_CONFIGURATION if not (STOCK / package).exists()]
    if missing or packed:
        _apt("update")
    if missing:
        say(f"installing {' '.join(missing)}")
        with _no_service_starts():
            _apt("install", "--no-install-recommends", "-o", "Dpkg::Options::=--force-unsafe-io", *missing)
    if packed:
        with tempfile.TemporaryDirectory(dir=LAB) as folder:
            if EPOXY:
                _make_root(packed, folder)
            else:
                _apt("download", *packed, cwd=folder)
            for package in packed:
                _unpack(package, folder)
    if not (TOOLS / "complete").exists():
        say(f"installing {' '.join(CONDA)}")
        shutil.rmtree(TOOLS, ignore_errors=True)
        run(
            "micromamba",
            "create",
            "--yes",
            "--prefix",
            TOOLS,
            "--override-channels",
            "--channel",
            "conda-forge",
            *CONDA,
            env=CALLER,
        )
        (TOOLS / "complete").touch()
    say("installed")


def complete():
    return (
        (TOOLS / "complete").exists()
        and all(map(_installed, DEBIAN))
        and all((STOCK / package).exists() for package in STOCK_CONFIGURATION)
    )


def has_data_plane():
    return (ROOT / "usr/bin/ovn-controller").exists()


def _installed(package):
    query = subprocess.run(["dpkg-query", "--show", "--showformat=${db:Status-Status}", package], capture_output=True)
    return query.stdout == b"installed"


def _apt(*arguments, cwd="/"):
    run("apt-get", "--yes", "-o", "DPkg::Lock::Timeout=600", *arguments, env=CALLER, cwd=cwd)


def _make_root(downloads, folder):
    """Builds ROOT from the mirror that the host's apt uses, and leaves that release's `downloads` in the folder."""
    say(f"installing Debian 13 with {' '.join(IN_ROOT)}")
    mirrors = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian", env=CALLER).split()
    shutil.rmtree(ROOT, ignore_errors=True)
    run(
        "unshare",
        "--mount",
        "mmdebstrap",
        "--variant=essential",
        f"--include={','.join(IN_ROOT)}",
        "--dpkgopt=force-unsafe-io",
        "--dpkgopt=path-exclude=/usr/share/doc/*",
        f"--customize-hook=APT_CONFIG=$MMDEBSTRAP_APT_CONFIG apt-get download {' '.join(downloads)}",
        '--customize-hook=rm "$1/etc/apt/sources.list"',
        "trixie",
        ROOT,
        *mirrors[:1],
        env=CALLER,
        cwd=folder,
    )


def _unpack(package, folder):
    """Keeps the downloaded package's /usr/share/PACKAGE as STOCK/PACKAGE."""
    STOCK.mkdir(exist_ok=True)
    run("dpkg-deb", "--extract", next(Path(folder).glob(f"{package}_*.deb")), folder)
    Path(folder, "usr/share", package).rename(STOCK / package)


@contextlib.contextmanager
def _no_service_starts():
    policy, aside = Path("/usr/sbin/policy-rc.d"), Path("/usr/sbin/policy-rc.d.before-lab")
    if os.path.lexists(policy) and not os.path.lexists(aside):
        policy.rename(aside)
    policy.write_text("#!/bin/sh\nexit 101\n")
    policy.chmod(0o755)
    try:
        yield
    finally:
        policy.unlink()
        if os.path.lexists(aside):
            aside.rename(policy)
