"""octavia-worker with a network driver for make-believe amphorae, `lab slow`, and a repair for Octavia 11.0.0."""

import functools
import time

from octavia import version
from octavia.cmd.octavia_worker import main
from octavia.common import constants
from octavia.controller.worker.v2.controller_worker import ControllerWorker
from octavia.controller.worker.v2.flows.load_balancer_flows import LoadBalancerFlows
from octavia.controller.worker.v2.tasks.network_tasks import GetAmphoraeNetworkConfigs
from octavia.network.drivers.neutron.allowed_address_pairs import AllowedAddressPairsDriver
from octavia.network.drivers.noop_driver.driver import NoopNetworkDriver

from occmlab import delays

__all__ = ["main"]


class WorkerNetworkDriver(NoopNetworkDriver):
    """A no-op, except that it really gives the VIP port back to Neutron."""

    def deallocate_vip(self, vip):
        AllowedAddressPairsDriver().deallocate_vip(vip)


def repair_single_call_create():
    """Unrepaired, a load balancer that is created with its listeners goes ACTIVE while they, their pools and their
    members stay PENDING_CREATE for ever: the flow is never told of them, and its steps for them lack an input."""
    run_flow, listener_steps = ControllerWorker.run_flow, LoadBalancerFlows._create_listeners_flow

    def run_flow_with_options(self, make_flow, *args, store=None, **options):
        run_flow(self, functools.partial(make_flow, **options), *args, store=store)

    def listener_steps_with_input(self):
        return [
            GetAmphoraeNetworkConfigs(name="lab-network-configs", provides=constants.AMPHORAE_NETWORK_CONFIG),
            *listener_steps(self),
        ]

    ControllerWorker.run_flow = run_flow_with_options
    LoadBalancerFlows._create_listeners_flow = listener_steps_with_input


def _delayed(work, kind):
    @functools.wraps(work)
    def after_delay(*args, **options):
        time.sleep(delays.seconds(kind))
        return work(*args, **options)

    return after_delay


def delay_writes():
    """The load balancer is already pending when the worker gets a write, and stays so for the delay."""
    for name, work in list(vars(ControllerWorker).items()):
        if name.startswith(("create_", "update_", "batch_update_", "delete_")):
            setattr(ControllerWorker, name, _delayed(work, "boot" if name == "create_load_balancer" else "write"))


delay_writes()
if version.version_string_with_package().startswith("11."):
    repair_single_call_create()
