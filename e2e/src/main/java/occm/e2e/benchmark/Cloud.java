package occm.e2e.benchmark;

import java.util.List;
import occm.e2e.cloud.CloudProxy.Relayed;
import tools.jackson.databind.JsonNode;

/** The OpenStack of one contender. */
interface Cloud extends AutoCloseable {
  /** A server that runs. */
  record Machine(String id, String name, String address) {}

  /** With the networks of {@code [LoadBalancer]}. */
  String cloudConf();

  List<Machine> boot(List<String> names);

  void delete(Machine machine);

  /** The contender's calls since this was last asked. */
  List<Relayed> newCalls();

  /** Every item of one of Neutron's collections. */
  List<JsonNode> neutron(String collection);

  /** Lifts or restores whatever delay is artificial. */
  void hurry(boolean on);

  @Override
  void close();
}
