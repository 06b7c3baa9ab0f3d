package occm.e2e.benchmark;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import occm.e2e.Polling;
import occm.e2e.cloud.CloudProxy;
import occm.e2e.cloud.CloudProxy.Relayed;
import occm.e2e.cloud.Tenant;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/**
 * A real OpenStack, behind a proxy that counts the calls. Each run reuses the servers of the one
 * before, and closing deletes them.
 */
final class RealCloud implements Cloud {
  /** What a server is booted with. */
  static final class Servers {
    @Option(
        names = "--subnet",
        required = true,
        paramLabel = "ID",
        description = "An IPv4 subnet with a router to an external network.")
    private String subnet = "";

    @Option(names = "--image", required = true, paramLabel = "ID", description = "Any image.")
    private String image = "";

    @Option(names = "--flavor", required = true, paramLabel = "ID", description = "Any flavor.")
    private String flavor = "";
  }

  private final Servers servers;
  private final Tenant tenant = new Tenant();
  private final BlockingQueue<Relayed> calls = new LinkedBlockingQueue<>();
  private final CloudProxy proxy = new CloudProxy(() -> false, calls::add);
  private final Set<String> booted = new HashSet<>();
  private final Deque<Machine> spare = new ArrayDeque<>();
  private final List<Machine> inUse = new ArrayList<>();

  RealCloud(Servers servers) {
    this.servers = servers;
  }

  @Override
  public String cloudConf() {
    var external = tenant.neutron("networks", "\"router:external\":true").getFirst();
    return tenant.cloudConf(proxy)
        + "[LoadBalancer]\nsubnet-id=%s\nfloating-network-id=%s\n"
            .formatted(servers.subnet, external.path("id").asString());
  }

  @Override
  public List<Machine> boot(int count) {
    if (spare.size() < count) {
      spare.addAll(bootNew(count - spare.size()));
    }
    var machines = Stream.generate(spare::remove).limit(count).toList();
    inUse.addAll(machines);
    return machines;
  }

  private List<Machine> bootNew(int count) {
    var network =
        tenant.neutron("subnets", servers.subnet).getFirst().path("network_id").asString();
    var ids = new ArrayList<String>();
    while (ids.size() < count) {
      var name = "bench-" + UUID.randomUUID().toString().substring(0, 13);
      var server =
          Map.of(
              "name",
              name,
              "imageRef",
              servers.image,
              "flavorRef",
              servers.flavor,
              "networks",
              List.of(Map.of("uuid", network)));
      ids.add(
          tenant
              .send("compute", "POST", "/servers", Map.of("server", server))
              .at("/server/id")
              .asString());
      booted.add(ids.getLast());
    }
    return ids.stream().map(this::awaitRunning).toList();
  }

  private Machine awaitRunning(String id) {
    var server =
        Polling.await("server " + id + " runs")
            .pollInterval(Duration.ofSeconds(1))
            .until(
                () -> tenant.send("compute", "GET", "/servers/" + id, Map.of()).path("server"),
                found -> found.path("status").asString().equals("ACTIVE"));
    var address =
        server.path("addresses").findValuesAsString("addr").stream()
            .filter(text -> !text.contains(":"))
            .findFirst()
            .orElseThrow();
    return new Machine(id, server.path("name").asString(), address);
  }

  @Override
  public void delete(Machine machine) {
    inUse.remove(machine);
    deleteServer(machine.id());
  }

  private void deleteServer(String id) {
    tenant.send("compute", "DELETE", "/servers/" + id, Map.of());
    booted.remove(id);
  }

  @Override
  public List<Relayed> newCalls() {
    var drained = new ArrayList<Relayed>();
    calls.drainTo(drained);
    return drained;
  }

  @Override
  public List<JsonNode> neutron(String collection) {
    return tenant.neutron(collection, "");
  }

  @Override
  public void skipDelays(boolean on) {
    // A real cloud has no simulated delay to skip.
  }

  @Override
  public void cleanUp(String clusterName) {
    new Leftovers(tenant, clusterName).delete();
    spare.addAll(inUse);
    inUse.clear();
    calls.clear();
  }

  @Override
  public void close() {
    proxy.close();
    List.copyOf(booted).forEach(this::deleteServer);
  }
}
