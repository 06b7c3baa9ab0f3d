package occm.e2e.benchmark;

import java.util.List;
import occm.e2e.cloud.CloudProxy.Relayed;
import tools.jackson.databind.JsonNode;

/** The OpenStack that one measured controller uses. */
interface Cloud extends AutoCloseable {
  /** A running Nova server. */
  record Machine(String id, String name, String address) {}

  /** A cloud.conf that also sets the networks in {@code [LoadBalancer]}. */
  String cloudConf();

  List<Machine> boot(int count);

  void delete(Machine machine);

  /** The controller's calls since this method was last called. */
  List<Relayed> newCalls();

  /** Every item of one of Neutron's collections. */
  List<JsonNode> neutron(String collection);

  /** Turns the simulated delays off, or on again. */
  void skipDelays(boolean on);

  /** Removes what a run's cluster left, so that the next run finds the cloud as this one did. */
  void cleanUp(String clusterName);

  @Override
  void close();
}
