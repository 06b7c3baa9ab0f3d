package occm.sim;

import occm.sim.barbican.Barbican;
import occm.sim.model.World;
import occm.sim.neutron.Neutron;
import occm.sim.nova.Nova;
import occm.sim.octavia.Octavia;
import tools.jackson.databind.node.ObjectNode;

/** The services of one region. */
record Region(Nova nova, Neutron neutron, Octavia octavia, Barbican barbican) {
  static Region create(World world) {
    var neutron = new Neutron(world);
    var barbican = new Barbican(world);
    return new Region(
        new Nova(world, neutron), neutron, new Octavia(world, neutron, barbican), barbican);
  }

  ObjectNode snapshot() {
    return nova.snapshot()
        .setAll(neutron.snapshot())
        .setAll(octavia.snapshot())
        .setAll(barbican.snapshot());
  }
}
