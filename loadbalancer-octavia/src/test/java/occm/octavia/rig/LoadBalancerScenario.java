package occm.octavia.rig;

import static java.util.stream.Collectors.joining;
import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.core.model.ServicePort;
import occm.core.rig.ApiServer;
import occm.core.rig.ServiceDraft;
import occm.core.time.ManualTime;
import occm.sim.Server;
import occm.sim.Simulator;
import occm.sim.Topology;
import tools.jackson.databind.JsonNode;

/** A simulated cloud and a cluster of two Nodes, on a clock that the test moves. */
public abstract class LoadBalancerScenario {
  protected static final String WEB = "kube_service_kubernetes_default_web";
  protected static final int DRIFT_CHECK = 120;

  protected final ManualTime time = new ManualTime();
  protected final Simulator cloud = new Simulator(time, 0);
  protected final Topology ids = cloud.topology();
  protected final Cluster cluster = new Cluster(cloud, time, 1);
  protected final ApiServer kube = cluster.kube;
  protected final Server a = cluster.addNode("a");
  protected final Server b = cluster.addNode("b");

  protected LoadBalancerScenario() {
    cloud.settings().bootTime(Duration.ofSeconds(5)).updateTime(Duration.ofSeconds(1));
  }

  /** Long enough for any change to converge, and shorter than a drift check's period. */
  protected void settle() {
    cluster.runSeconds(40);
  }

  protected void create(ServiceDraft service) {
    kube.create(service);
    settle();
  }

  protected void edit(String name, UnaryOperator<ServiceDraft> change) {
    kube.edit(name, change);
    settle();
  }

  protected void delete(String name) {
    kube.delete(name);
    settle();
  }

  protected String address(String name) {
    return kube.get(name).ingress().stream()
        .map(entry -> entry.ip() + entry.hostname())
        .collect(joining());
  }

  protected String idOf(String name) {
    return kube.get(name).annotations().get(ServiceDraft.full("load-balancer-id"));
  }

  /** The status and the reason, as in "True Ready". */
  protected String condition(String name) {
    var condition = kube.get(name).condition().orElseThrow();
    return condition.status() + " " + condition.reason();
  }

  protected String explanation(String name) {
    return kube.get(name).condition().orElseThrow().message();
  }

  /** It is Ready, and a connection to each of its TCP ports gets through. */
  protected void assertServes(String name) {
    assertThat(condition(name)).as(explanation(name)).isEqualTo("True Ready");
    assertThat(kube.get(name).spec().ports())
        .allMatch(
            port ->
                port.protocol() != ServicePort.Protocol.TCP
                    || cloud.carries(address(name), port.port()));
  }

  /** Sets the annotation that a message tells the user to set. */
  protected void followAnnotationIn(String name, String message) {
    var advice = Pattern.compile("annotate the Service with (\\S+): (\\S+)\\.").matcher(message);
    assertThat(advice.find()).as(message).isTrue();
    edit(name, service -> service.with(advice.group(1), advice.group(2)));
  }

  /** The IDs of the ports that Octavia's providers have made. */
  protected List<String> vipPorts() {
    return cloud.tenant().list(NETWORK, "ports").stream()
        .filter(
            port ->
                text(port, "device_owner").equals("Octavia")
                    || text(port, "name").startsWith("ovn-lb-vip-"))
        .map(port -> text(port, "id"))
        .toList();
  }

  protected String failure() {
    return kube.message("SyncLoadBalancerFailed");
  }

  /**
   * The collection is {@code loadbalancers}, {@code listeners}, {@code pools} or {@code
   * healthmonitors}.
   */
  protected List<JsonNode> octavia(String collection) {
    return cloud.tenant().list(LOAD_BALANCER, "lbaas/" + collection);
  }

  protected JsonNode only(String collection) {
    var all = collection.equals("floatingips") ? floatingIps() : octavia(collection);
    assertThat(all).as(collection).hasSize(1);
    return all.getFirst();
  }

  protected List<JsonNode> members() {
    return octavia("pools").stream()
        .flatMap(pool -> octavia("pools/" + text(pool, "id") + "/members").stream())
        .toList();
  }

  protected List<JsonNode> floatingIps() {
    return cloud.tenant().list(NETWORK, "floatingips");
  }

  protected List<JsonNode> groups() {
    return cloud.tenant().list(NETWORK, "security-groups").stream()
        .filter(group -> !text(group, "name").equals("default"))
        .toList();
  }

  protected JsonNode port(Server server) {
    return cloud.tenant().list(NETWORK, "ports?device_id=" + server.id()).getFirst();
  }

  /** An edit in Octavia by someone else, and the wait for it. */
  protected JsonNode byHand(String method, String path, String json) {
    var client = cloud.tenant();
    var body = json.replace('\'', '"');
    JsonNode answer = null;
    switch (method) {
      case "POST" ->
          answer = client.post(LOAD_BALANCER, "lbaas/" + path, body).values().iterator().next();
      case "PUT" -> client.put(LOAD_BALANCER, "lbaas/" + path, body);
      default -> client.delete(LOAD_BALANCER, "lbaas/" + path);
    }
    time.advance(Duration.ofSeconds(6));
    return answer;
  }

  protected JsonNode neutron(String collection, String json) {
    return cloud
        .tenant()
        .post(NETWORK, collection, json.replace('\'', '"'))
        .values()
        .iterator()
        .next();
  }

  protected JsonNode floatingIp(String portId, String description) {
    return neutron(
        "floatingips",
        "{'floatingip':{'floating_network_id':'%s','port_id':%s,'description':'%s'}}"
            .formatted(
                ids.publicNetworkId(),
                portId.isEmpty() ? "null" : "'" + portId + "'",
                description));
  }

  /** Counts from the next call on. */
  protected void assertNoWrites(Runnable action) {
    cloud.calls().clear();
    action.run();
    assertThat(cloud.calls().writes()).isEmpty();
  }

  /** Neither this controller nor its successor writes anything. */
  protected void assertConverged() {
    int before = kube.writes;
    assertNoWrites(
        () -> {
          cluster.runSeconds(DRIFT_CHECK + 10);
          cluster.stop();
          settle();
        });
    assertThat(kube.writes).isEqualTo(before);
  }

  protected void assertNothingLeft() {
    assertThat(octavia("loadbalancers")).isEmpty();
    assertThat(floatingIps()).isEmpty();
    assertThat(groups()).isEmpty();
  }

  protected static String text(JsonNode resource, String field) {
    return resource.path(field).isNull() ? "" : resource.at("/" + field).asString("");
  }

  /** One line per resource, of these fields with spaces between. */
  protected static List<String> rows(Iterable<JsonNode> resources, String... fields) {
    var rows = new ArrayList<String>();
    resources.forEach(
        resource ->
            rows.add(
                Stream.of(fields)
                    .map(field -> text(resource, field))
                    .collect(joining(" "))
                    .strip()));
    return rows;
  }

  protected static List<String> strings(JsonNode resource, String field) {
    return resource.path(field).valueStream().map(JsonNode::asString).toList();
  }
}
