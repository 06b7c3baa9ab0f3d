package occm.sim;

import occm.sim.barbican.Barbican;
import occm.sim.model.CloudContext;
import occm.sim.neutron.Neutron;
import occm.sim.nova.Nova;
import occm.sim.octavia.Octavia;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The services of one region. */
record Region(Nova nova, Neutron neutron, Octavia octavia, Barbican barbican) {
  static Region create(CloudContext context) {
    var neutron = new Neutron(context);
    var barbican = new Barbican(context);
    return new Region(
        new Nova(context, neutron), neutron, new Octavia(context, neutron, barbican), barbican);
  }

  void restore(JsonNode snapshot) {
    nova.restore(snapshot);
    neutron.restore(snapshot);
    octavia.restore(snapshot);
  }

  ObjectNode snapshot() {
    return nova.snapshot()
        .setAll(neutron.snapshot())
        .setAll(octavia.snapshot())
        .setAll(barbican.snapshot());
  }
}
