"""The inside of an amphora: its disk, which is a folder, its links and its HAProxy."""

import contextlib
import json
import os
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor

from octavia.amphorae.backends.agent.api_server import util
from octavia.amphorae.backends.utils import haproxy_query, ip_advertisement, network_utils
from octavia.common import utils

from occmlab.layout import STATE, write
from occmlab.traffic import machine

DISKS = STATE / "amphorae"
HOME = "/var/lib/octavia"  # where HAProxy's configuration expects the disk
AT_HOME = [
    "unshare",
    "--mount",
    "--propagation=unchanged",
    "sh",
    "-ec",
    f'mkdir -p {HOME}; mount --bind "$0" {HOME}; exec "$@"',
]
MODEST = "global\n    nbthread 1\n    no strict-limits\n"  # a high connection limit may exceed the host's open files
# Octavia's own code sets the addresses, routes and rules. It must run in the namespace, so in a process of its own.
LINK_UP = """import sys
from octavia.amphorae.backends.utils import interface, interface_file
interface.InterfaceController().up(interface_file.InterfaceFile.from_file(sys.argv[1]))"""


class Guest:
    def __init__(self, server_id, amphora_id):
        self.place, self.disk = machine.find(server_id), DISKS / amphora_id
        self.peer = utils.base64_sha1_string(amphora_id).rstrip("=")

    def boot(self):
        """Picks up where `lab down` left off."""
        for path in self.disk.glob("links/*.json"):
            if self.place.has_link(path.stem):
                self.place.run("python3", "-c", LINK_UP, path)
        for path in self.disk.glob("*/haproxy.cfg"):
            self._haproxy(path.parent.name).start()

    def set_link(self, link):
        settings = {**vars(link), "scripts": None}  # those only masquerade UDP
        self.place.run("python3", "-c", LINK_UP, write(self.disk / f"links/{link.name}.json", json.dumps(settings)))

    def certificate(self, balancer_id, name):
        return self.disk / "certs" / balancer_id / name

    def configure(self, balancer_id, config):
        write(self.disk / "modest.cfg", MODEST)
        staged = write(self.disk / balancer_id / "staged.cfg", config)
        self.place.run(*self._command(staged), "-c")
        staged.replace(staged.with_name("haproxy.cfg"))

    def serve(self, balancer_id):
        if not (self.disk / balancer_id).exists():  # the id of a UDP listener
            return
        haproxy = self._haproxy(balancer_id)
        if pid := haproxy.pid():
            with self._statistics(balancer_id) as query:
                query.save_state(self.disk / balancer_id / "servers-state")
            os.kill(pid, signal.SIGUSR2)
        else:
            haproxy.start()
        with ThreadPoolExecutor(1) as thread:  # a new one, since it cannot leave the namespace again
            thread.submit(self._advertise, balancer_id).result()

    def _advertise(self, balancer_id):
        """The agent's send_vip_advertisements. Without it, OVN keeps the MAC of an earlier amphora with this VIP."""
        with open(self.place.path()) as network:
            os.setns(network, os.CLONE_NEWNET)
        for vip in set(util.get_haproxy_vip_addresses(str(self.disk / balancer_id))):  # an absolute path will do
            ip_advertisement.send_ip_advertisement(network_utils.get_interface_name(vip), vip)

    def retire(self, balancer_id):
        if (self.disk / balancer_id).exists():
            self._haproxy(balancer_id).stop()
            shutil.rmtree(self.disk / balancer_id)

    @contextlib.contextmanager
    def _statistics(self, balancer_id):
        """The socket's own path is too long to connect to."""
        folder = os.open(self.disk, os.O_PATH)
        try:
            yield haproxy_query.HAProxyQuery(f"/proc/self/fd/{folder}/{balancer_id}.sock")
        finally:
            os.close(folder)

    def _command(self, config):
        return [*AT_HOME, self.disk, "haproxy", "-L", self.peer, "-f", self.disk / "modest.cfg", "-f", config]

    def _haproxy(self, balancer_id):
        folder = self.disk / balancer_id
        return self.place.daemon(
            "haproxy",
            [*self._command(folder / "haproxy.cfg"), "-W", "-db", "-p", folder / f"{balancer_id}.pid"],
            banner="Loading success",
        )
