"""A Neutron back end that wires nothing and reports every bound port ACTIVE."""

from neutron.services.trunk.drivers.base import DriverBase
from neutron_lib.plugins.ml2 import api

VIF_TYPE = "other"


class Trunks(DriverBase):
    is_loaded = True


class Mechanism(api.MechanismDriver):
    connectivity = "l2"

    def initialize(self):
        self.trunks = Trunks("lab", [VIF_TYPE], ["vlan"], can_trunk_bound_port=True)

    def bind_port(self, context):
        context.set_binding(context.segments_to_bind[0][api.ID], VIF_TYPE, {"port_filter": True}, status="ACTIVE")
