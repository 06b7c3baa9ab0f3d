package occm.e2e.benchmark;

import java.time.Duration;
import java.util.List;
import occm.e2e.cloud.CloudProxy.Relayed;
import occm.sim.Simulator;
import occm.sim.http.Service;
import tools.jackson.databind.JsonNode;

/** The simulator, slowed down to a real cloud's pace. */
final class SimulatedCloud implements Cloud {
  static final Duration CALL = Duration.ofMillis(50);
  static final Duration BOOT = Duration.ofSeconds(30);
  private static final Duration UPDATE = Duration.ofSeconds(1);

  private final Simulator simulator = new Simulator().listen();

  SimulatedCloud() {
    skipDelays(false);
  }

  @Override
  public String cloudConf() {
    return simulator.cloudConf()
        + "[LoadBalancer]\nsubnet-id=%s\nfloating-network-id=%s\n"
            .formatted(
                simulator.topology().privateSubnetId(), simulator.topology().publicNetworkId());
  }

  @Override
  public List<Machine> boot(List<String> names) {
    return names.stream()
        .map(simulator.servers()::add)
        .map(server -> new Machine(server.id(), server.name(), server.address()))
        .toList();
  }

  @Override
  public void delete(Machine machine) {
    simulator.servers().delete(machine.id());
  }

  @Override
  public List<Relayed> newCalls() {
    return simulator.calls().drain().stream()
        .map(
            call ->
                new Relayed(
                    call.method(), "/" + call.path(), call.query(), call.body(), call.status()))
        .toList();
  }

  @Override
  public List<JsonNode> neutron(String collection) {
    return simulator.tenant().list(Service.NETWORK, collection);
  }

  @Override
  public void skipDelays(boolean on) {
    simulator
        .settings()
        .callLatency(on ? Duration.ZERO : CALL)
        .bootTime(on ? Duration.ZERO : BOOT)
        .updateTime(on ? Duration.ZERO : UPDATE);
  }

  @Override
  public void close() {
    simulator.close();
  }
}
