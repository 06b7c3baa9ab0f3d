package occm.e2e.benchmark;

import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.stream.IntStream;
import occm.e2e.cloud.CloudProxy.Relayed;
import occm.sim.Addressing;
import occm.sim.Simulator;
import occm.sim.http.Service;
import tools.jackson.databind.JsonNode;

/** The simulator, slowed down to a real cloud's pace. */
final class SimulatedCloud implements Cloud {
  static final Duration CALL = Duration.ofMillis(50);
  static final Duration BOOT = Duration.ofSeconds(30);
  static final Duration UPDATE = Duration.ofSeconds(1);

  // With room for the foreign resources.
  private static final Addressing RANGES =
      new Addressing("10.0.0.0/17", "10.1.0.0/20", "198.18.0.0/17");

  private Simulator simulator = newSimulator();
  private int booted;

  /**
   * Until the first clean-up, the project also holds {@code foreign} load balancers, each with a
   * port and a floating IP.
   */
  SimulatedCloud(int foreign) {
    addForeign(foreign);
    skipDelays(false);
  }

  private static Simulator newSimulator() {
    return new Simulator(InstantSource.system(), 0, RANGES).listen();
  }

  private void addForeign(int count) {
    var tenant = simulator.tenant();
    for (int index = 0; index < count; index++) {
      var balancer =
          tenant.post(
              Service.LOAD_BALANCER,
              "lbaas/loadbalancers",
              "{\"loadbalancer\": {\"name\": \"foreign-%d\", \"vip_subnet_id\": \"%s\"}}"
                  .formatted(index, simulator.topology().privateSubnetId()));
      tenant.post(
          Service.NETWORK,
          "floatingips",
          "{\"floatingip\": {\"floating_network_id\": \"%s\", \"port_id\": \"%s\"}}"
              .formatted(
                  simulator.topology().publicNetworkId(),
                  balancer.at("/loadbalancer/vip_port_id").asString()));
    }
  }

  @Override
  public String cloudConf() {
    return simulator.cloudConf()
        + "[LoadBalancer]\nsubnet-id=%s\nfloating-network-id=%s\n"
            .formatted(
                simulator.topology().privateSubnetId(), simulator.topology().publicNetworkId());
  }

  @Override
  public List<Machine> boot(int count) {
    booted += count;
    return IntStream.range(booted - count, booted)
        .mapToObj(index -> simulator.servers().add("worker-" + index))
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
  public void cleanUp(String clusterName) {
    simulator.close();
    simulator = newSimulator();
    skipDelays(false);
  }

  @Override
  public void close() {
    simulator.close();
  }
}
