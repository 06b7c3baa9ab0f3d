package occm.e2e.differential;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.Service;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.e2e.Inventory;
import tools.jackson.databind.JsonNode;

/**
 * A Service's cloud resources and status, field by field, for comparison. IDs and addresses that
 * the cloud chose are left out or replaced by fixed names.
 */
final class ServiceResources {
  static final String SERVED = "served";

  private static final Set<String> CHOSEN_BY_THE_CLOUD =
      Set.of(
          "id",
          "created_at",
          "updated_at",
          "revision_number",
          "vip_port_id",
          "port_id",
          "port_details",
          "default_pool_id",
          "healthmonitor_id",
          "security_group_id",
          "standard_attr_id");

  final SortedMap<String, String> values = new TreeMap<>();
  final Set<String> ids = new HashSet<>();

  private final Map<String, String> roles = new HashMap<>();
  private final Service service;
  private final Inventory cloud;

  ServiceResources(Service service, Inventory cloud) {
    this.service = service;
    this.cloud = cloud;
    var ingress = service.getStatus().getLoadBalancer().getIngress();
    values.put(SERVED, String.valueOf(!ingress.isEmpty()));
    var annotations = service.getMetadata().getAnnotations();
    var id = annotations.get(ServiceCase.PREFIX + "load-balancer-id");
    if (ingress.isEmpty()) {
      return;
    }
    addLoadBalancer(having(cloud.loadBalancers().stream(), "id", id).findFirst().orElseThrow());
    addGroups();
    put("annotation address", annotations.get(ServiceCase.PREFIX + "load-balancer-address"));
    put("status", ingress.toString());
  }

  boolean isServed() {
    return Boolean.parseBoolean(values.get(SERVED));
  }

  private void addLoadBalancer(JsonNode balancer) {
    var annotations = service.getMetadata().getAnnotations();
    if (!annotations.containsKey(ServiceCase.PREFIX + "port-id")) {
      hide(text(balancer, "vip_address"), "VIP");
    }
    having(cloud.floatingIps().stream(), "port_id", text(balancer, "vip_port_id"))
        .forEach(
            ip -> {
              var address = text(ip, "floating_ip_address");
              hide(address, address.substring(0, address.lastIndexOf('.')) + ".x");
              add("floating-ip", ip);
            });
    add("load-balancer", balancer);
    // A host has port 80 alone, and its guest has higher ones.
    boolean host = service.getMetadata().getName().equals("host");
    for (var listener : balancer.path("listeners")) {
      int port = listener.path("protocol_port").asInt();
      if (host == (port == 80)) {
        add("listener " + port, listener);
        having(balancer.path("pools").valueStream(), "id", text(listener, "default_pool_id"))
            .forEach(pool -> addPool(port, pool));
      }
    }
  }

  private void addPool(int port, JsonNode pool) {
    add("pool " + port, pool);
    add("monitor " + port, pool.path("healthmonitor"));
    for (var member : pool.path("members")) {
      var node = text(member, "name").replaceAll(".*(worker-\\d).*", "$1");
      add("member " + port + " " + node, member);
    }
  }

  private void addGroups() {
    var uid = service.getMetadata().getUid();
    roles.put(uid, "UID");
    for (var group : cloud.securityGroups()) {
      if (text(group, "name").contains(uid)) {
        var id = text(group, "id");
        add("group", group);
        var rules =
            having(cloud.all("security_group_rules").stream(), "security_group_id", id).toList();
        rules.forEach(rule -> ids.add(text(rule, "id")));
        put("group rules", rules.stream().map(ServiceResources::rule).sorted().toList().toString());
        put("group ports", cloud.portsIn(id).toString());
      }
    }
  }

  private static String rule(JsonNode rule) {
    return Stream.of(
            "direction",
            "ethertype",
            "protocol",
            "port_range_min",
            "port_range_max",
            "remote_ip_prefix",
            "remote_group_id",
            "description")
        .map(field -> text(rule, field))
        .collect(joining(" "));
  }

  private void add(String label, JsonNode resource) {
    if (resource.has("id")) {
      ids.add(text(resource, "id"));
    }
    for (var field : resource.properties()) {
      var value = field.getValue();
      var key = label + " " + field.getKey();
      if (field.getKey().equals("tags")) {
        Predicate<String> ours = tag -> tag.startsWith("occm_");
        var tags =
            value
                .valueStream()
                .map(JsonNode::asString)
                .filter(this::isNotAnothers)
                .sorted()
                .toList();
        put(key, tags.stream().filter(ours.negate()).toList().toString());
        put(label + " occm-tags", tags.stream().filter(ours).toList().toString());
      } else if (value.isArray() && value.valueStream().noneMatch(item -> item.has("id"))) {
        put(key, value.valueStream().map(JsonNode::toString).sorted().toList().toString());
      } else if (!value.isArray()
          && !field.getKey().equals("healthmonitor")
          && !CHOSEN_BY_THE_CLOUD.contains(field.getKey())) {
        put(key, value.toString());
      }
    }
  }

  /** Leaves out the tags of other Services on a shared load balancer: they are compared there. */
  private boolean isNotAnothers(String tag) {
    return !tag.startsWith("kube_service_") || tag.endsWith("_" + service.getMetadata().getName());
  }

  private void hide(String address, String role) {
    if (!address.equals(service.getSpec().getLoadBalancerIP())) {
      roles.put(address, role);
    }
  }

  private void put(String key, String value) {
    var hidden = String.valueOf(value);
    for (var role : roles.entrySet()) {
      hidden = hidden.replaceAll("\\Q" + role.getKey() + "\\E(?![0-9a-f])", role.getValue());
    }
    values.put(key, hidden);
  }

  private static Stream<JsonNode> having(Stream<JsonNode> resources, String field, String value) {
    return resources.filter(resource -> text(resource, field).equals(value));
  }

  private static String text(JsonNode resource, String field) {
    return resource.path(field).asString("");
  }
}
