"""Hands each amphora's heartbeat, as Octavia's agent builds it, to the code with which its health manager reads one."""

import contextlib
import shutil
import sys
import time

from octavia.amphorae.backends.health_daemon import health_daemon
from octavia.amphorae.drivers.health import heartbeat_udp
from octavia.common import service
from oslo_config import cfg
from oslo_log import log

from lab_guest import DISKS, Guest
from occmlab.traffic import namespace

SECONDS = 3
LOG = log.getLogger(__name__)


def _guests():
    """An amphora's namespace is amphora-ID.SERVER. A disk without one is left over from a deleted amphora."""
    for disk in DISKS.glob("*"):
        if places := namespace.existing(f"amphora-{disk.name}.*"):
            yield Guest(places[0].name.rpartition(".")[2], disk.name)
        else:
            shutil.rmtree(disk, ignore_errors=True)


def _beat(guest, reader):
    cfg.CONF.set_override("amphora_id", guest.disk.name, "amphora_agent")
    with contextlib.chdir(guest.disk):
        message = health_daemon.build_stats_message()
    reader.update_health({**message, "recv_time": time.time()}, guest.place.name)


def main():
    service.prepare_service(sys.argv)
    cfg.CONF.set_override("base_path", ".", "haproxy_amphora")  # keeps the path of HAProxy's socket short
    for guest in _guests():
        guest.boot()
    print("the amphorae have booted")
    reader = heartbeat_udp.UpdateHealthDb()
    while True:
        for guest in _guests():
            try:
                _beat(guest, reader)
            except Exception:  # it may be going just now
                LOG.exception("no heartbeat from %s", guest.place.name)
        time.sleep(SECONDS)
