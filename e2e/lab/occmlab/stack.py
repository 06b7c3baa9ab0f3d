"""The lab as a whole: what starts after what."""

import contextlib
import fcntl
import os
import shutil

from . import LabError, credentials, install, seed
from .layout import EPOXY, LAB, LOGS, PLUGINS, ROOT, RUN, SOURCE, STATE, STOCK, TRAFFIC, save_settings
from .process import say, together
from .services import (
    barbican,
    glance,
    keystone,
    kubernetes,
    mariadb,
    memcached,
    neutron,
    nova,
    octavia,
    ovn,
    placement,
    rabbitmq,
)
from .traffic import amphorae, chassis, client, namespace, nodes, pods

# Each tier needs those before it.
BASE = [mariadb, memcached, rabbitmq, kubernetes] + ([ovn] if EPOXY else [])
WIRING = [chassis, client] if TRAFFIC else []
OPENSTACK = [[keystone], [glance, placement, neutron] + ([barbican] if EPOXY else []), [nova, octavia]]
GUESTS = [amphorae, nodes, pods] if TRAFFIC else []
SERVICES = BASE + WIRING + [service for tier in OPENSTACK for service in tier] + GUESTS
DAEMONS = [daemon for service in SERVICES for daemon in service.DAEMONS]


@contextlib.contextmanager
def _exclusive():
    LAB.mkdir(parents=True, exist_ok=True)
    with (LAB / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _copy_plugins():
    """The running lab must not depend on the folder that it was started from."""
    for source in (SOURCE / "plugins").rglob("*"):
        if source.is_file():
            target = PLUGINS / source.relative_to(SOURCE / "plugins")
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
    shutil.copytree(SOURCE / "occmlab", PLUGINS / "occmlab", dirs_exist_ok=True, copy_function=shutil.copyfile)


def _check():
    if not install.complete():
        raise LabError("run `lab install` first")
    if os.environ.get("LAB_TRAFFIC") and not TRAFFIC:
        raise LabError(f"{LAB} was made without LAB_TRAFFIC; run `lab destroy`, or name another LAB_DIR")
    if TRAFFIC and not EPOXY:
        raise LabError("LAB_TRAFFIC needs LAB_RELEASE=epoxy")
    if TRAFFIC and not install.has_data_plane():
        raise LabError(f"{ROOT} has no data plane; delete it and {STOCK}, and run `lab install`")


def up():
    """starts whatever is not running, waits for it, and seeds a new lab"""
    _check()
    with _exclusive():
        RUN.mkdir(parents=True, exist_ok=True)
        save_settings()
        _copy_plugins()
        together(service.up for service in BASE)
        for service in WIRING:
            service.up()
        together(service.prepare for tier in OPENSTACK for service in tier)
        for tier in OPENSTACK:
            together(service.up for service in tier)
        seed.populate()
        for service in GUESTS:
            service.up()
        credentials.write_files()
    say(f"the lab is up in {LAB}")


def down(names=()):
    """stops the lab's processes and keeps its data"""
    if unknown := set(names) - {daemon.name for daemon in DAEMONS}:
        raise LabError(f"no process {min(unknown)}; `lab status` lists them")
    with _exclusive():
        for daemon in reversed(DAEMONS):
            if not names or daemon.name in names:
                daemon.stop()
        if not names:
            for place in namespace.existing():
                place.remove()


def destroy():
    """stops the lab and deletes its data, so that the next `up` builds it afresh"""
    down()
    with _exclusive():
        for folder in (STATE, LOGS):
            shutil.rmtree(folder, ignore_errors=True)
        for name in credentials.FILES:
            (LAB / name).unlink(missing_ok=True)


def status():
    """lists the processes; succeeds only if all are healthy"""
    health = together(daemon.healthy for daemon in DAEMONS)
    for daemon, healthy in zip(DAEMONS, health, strict=True):
        verdict = "ok" if healthy else "not answering" if daemon.pid() else "down"
        print(f"{daemon.name:28}{verdict:15}{daemon.pid() or ''}")
    if not all(health) or not all((LAB / name).exists() for name in credentials.FILES):
        raise LabError("not ready; run `lab up`")
