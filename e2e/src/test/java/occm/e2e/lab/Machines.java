package occm.e2e.lab;

import io.fabric8.kubernetes.api.model.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** The Nodes, pods and callers that all packet tests share. They stay until {@code lab reset}. */
final class Machines {
  /** Each has one pod: web-0 is on node-0. */
  static final List<String> NODES = List.of("node-0", "node-1", "node-2");

  /** Servers that are no Nodes, from which to call IPv6 and internal addresses. */
  static final String INSIDE = "inside-0";

  static final String OTHER_INSIDE = "inside-1";

  /** Where a pod prefers HTTP/2. */
  static final int H2_PORT = 8444;

  static final List<Integer> POD_PORTS = IntStream.range(9000, 9024).boxed().toList();

  private final Lab lab;

  Machines(Lab lab) {
    this.lab = lab;
  }

  /** Selects the pods of these Nodes, which are the first so many. */
  static Map<String, String> firstPods(int count) {
    return Map.of("among-first-" + count, "true");
  }

  static Map<String, String> podOn(String node) {
    return Map.of("on", node);
  }

  /** Makes what is missing. */
  void prepare() {
    Together.forEach(List.of(INSIDE, OTHER_INSIDE), name -> lab.run("server", name));
    leaveTheNodesGroup();
    Together.forEach(NODES, this::addNodeWithPod);
    PodRoutes.ensure(lab, NODES);
  }

  private void addNodeWithPod(String node) {
    int index = NODES.indexOf(node);
    if (lab.kube().pods().inNamespace("default").withName("web-" + index).get() == null) {
      lab.run("node", node);
      var command =
          new ArrayList<>(
              List.of("pod", node, "web-" + index, "--label=on=" + node, "--port=" + H2_PORT));
      IntStream.rangeClosed(index + 1, NODES.size())
          .forEach(count -> command.add("--label=among-first-" + count + "=true"));
      POD_PORTS.forEach(port -> command.add("--port=" + port));
      lab.run(command.toArray(String[]::new));
    }
  }

  /** The group {@code default} admits its members, so no source range could refuse one of them. */
  private void leaveTheNodesGroup() {
    var cloud = lab.cloud();
    var group =
        cloud.neutron("security-groups", "\"name\":\"callers\"").stream()
            .findFirst()
            .orElseGet(
                () ->
                    cloud
                        .send(
                            "network",
                            "POST",
                            "/v2.0/security-groups",
                            Map.of("security_group", Map.of("name", "callers")))
                        .path("security_group"))
            .path("id")
            .asString();
    for (var server : List.of(INSIDE, OTHER_INSIDE)) {
      var port = portOf(server);
      if (!port.path("security_groups").toString().contains(group)) {
        update(port, Map.of("security_groups", List.of(group)));
      }
    }
  }

  boolean isRouted(String node) {
    return PodRoutes.exist(lab, node);
  }

  Node node(String name) {
    return lab.kube().nodes().withName(name).require();
  }

  String serverId(String server) {
    return lab.cloud()
        .send("compute", "GET", "/servers?name=" + server, Map.of())
        .at("/servers/0/id")
        .asString();
  }

  JsonNode portOf(String server) {
    return lab.cloud()
        .send("network", "GET", "/v2.0/ports?device_id=" + serverId(server), Map.of())
        .at("/ports/0");
  }

  void update(JsonNode port, Map<String, ?> fields) {
    lab.cloud()
        .send(
            "network", "PUT", "/v2.0/ports/" + port.path("id").asString(), Map.of("port", fields));
  }

  /** A server's addresses, IPv4 first. */
  List<String> addressesOf(String server) {
    return portOf(server).findValuesAsString("ip_address").stream()
        .sorted(Comparator.comparing(address -> address.contains(":")))
        .toList();
  }
}
