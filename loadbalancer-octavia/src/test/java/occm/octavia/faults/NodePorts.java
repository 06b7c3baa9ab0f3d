package occm.octavia.faults;

import occm.octavia.faults.check.DesiredService;
import occm.octavia.faults.check.Setup;

/** The operator closes the node ports in the Nodes' own group, or opens them again. */
record NodePorts(boolean open) implements Event {
  @Override
  public void apply(Environment env) {
    if (!env.setup.has(Setup.Option.GROUPS)) {
      env.cloud.nodeNetwork().admitFrom(DesiredService.POD_PORT_OFFSET, open);
      env.truth.nodePortsClosed = !open;
    }
  }
}
