"""nova-compute with Nova's own fake hypervisor, taught to remember its servers across a restart."""

from nova.cmd.compute import main  # first, because it sets up eventlet

from nova import context, objects
from nova.virt import fake

__all__ = ["main"]

# After Zed, Nova restarts only as the node that it was, and the plain fake invents a new one each time.
_Fake = getattr(fake, "FakeDriverWithoutFakeNodes", fake.FakeDriver)


class LabDriver(_Fake):
    def init_host(self, host):
        super().init_host(host)
        for server in objects.InstanceList.get_by_host(context.get_admin_context(), host, expected_attrs=["flavor"]):
            self.instances[server.uuid] = fake.FakeInstance(server.name, server.power_state, server.uuid)
            self.resources.claim(vcpus=server.flavor.vcpus, mem=server.flavor.memory_mb, disk=server.flavor.root_gb)


fake.LabDriver = LabDriver  # Nova looks for drivers only under nova.virt
