"""nova-compute whose fake hypervisor gives each server a network namespace, and plugs its ports into the chassis."""

from lab_nova import LabDriver, main  # first, because it sets up eventlet

from nova.compute import power_state
from nova.virt import fake

from occmlab.traffic import amphorae, machine

__all__ = ["main"]

MTU = 1442  # that of a Geneve network, for a port of which Nova has not kept it


def _plug(instance, vifs):
    place = machine.create(instance.hostname, instance.uuid)
    for vif in vifs:
        machine.attach(place, vif["id"], vif["address"], vif["network"].get_meta("mtu") or MTU)
        if instance.flavor.name != amphorae.FLAVOR:  # Octavia tells an amphora its addresses
            machine.configure(place, vif["address"], *_addresses_and_routes(vif["network"]["subnets"]))


def _addresses_and_routes(subnets):
    addresses, routes = [], []
    for subnet in subnets:
        addresses += [f"{ip['address']}/{subnet['cidr'].split('/')[1]}" for ip in subnet["ips"]]
        routes += [(route["cidr"], route["gateway"]["address"]) for route in subnet["routes"]]
        if subnet["gateway"] and subnet["gateway"]["address"]:
            routes.append(("default", subnet["gateway"]["address"]))
    return addresses, routes


class WiredDriver(LabDriver):
    def spawn(self, context, instance, *args, network_info=None, **options):
        super().spawn(context, instance, *args, network_info=network_info, **options)
        _plug(instance, network_info)

    def plug_vifs(self, instance, network_info):
        """Nova calls this for each server when it starts."""
        self._interfaces.update({vif["id"]: vif for vif in network_info})
        if instance.power_state == power_state.RUNNING:
            _plug(instance, network_info)

    def attach_interface(self, context, instance, image_meta, vif):
        super().attach_interface(context, instance, image_meta, vif)
        _plug(instance, [vif])

    def detach_interface(self, context, instance, vif):
        super().detach_interface(context, instance, vif)
        machine.detach(vif["id"])

    def power_off(self, instance, *args, **options):
        super().power_off(instance, *args, **options)
        for vif in instance.get_network_info():
            machine.silence(vif["id"])

    def power_on(self, context, instance, network_info, *args, **options):
        super().power_on(context, instance, network_info, *args, **options)
        _plug(instance, network_info)

    def destroy(self, context, instance, network_info, *args, **options):
        super().destroy(context, instance, network_info, *args, **options)
        for vif in network_info or []:
            machine.detach(vif["id"])
        if place := machine.find(instance.uuid):
            place.remove()


fake.WiredDriver = WiredDriver
