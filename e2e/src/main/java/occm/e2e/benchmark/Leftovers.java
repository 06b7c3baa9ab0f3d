package occm.e2e.benchmark;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import occm.e2e.Polling;
import occm.e2e.cloud.Tenant;
import tools.jackson.databind.JsonNode;

/** Deletes what a run left on a real cloud: whatever bears its cluster's random name. */
record Leftovers(Tenant tenant, String clusterName) {
  void delete() {
    var floatingIps = tenant.neutron("floatingips", clusterName);
    var groups = ids(tenant.neutron("security-groups", clusterName));
    System.err.printf(
        "%s left %d load balancers, %d floating IPs and %d security groups.%n",
        clusterName, loadBalancers().size(), floatingIps.size(), groups.size());
    ids(floatingIps).forEach(id -> delete("network", "/v2.0/floatingips/" + id));
    Polling.await("the load balancers of " + clusterName + " are gone")
        .atMost(Duration.ofMinutes(20))
        .pollInterval(Duration.ofSeconds(3))
        .until(this::deleteLoadBalancers);
    tenant.neutron("ports", "").forEach(port -> detach(groups, port));
    groups.forEach(id -> delete("network", "/v2.0/security-groups/" + id));
  }

  /** Deletes those that are not busy, and says whether none is left. */
  private boolean deleteLoadBalancers() {
    var left = loadBalancers();
    for (var balancer : left) {
      if (!balancer.path("provisioning_status").asString().startsWith("PENDING")) {
        var id = balancer.path("id").asString();
        delete("load-balancer", "/v2.0/lbaas/loadbalancers/" + id + "?cascade=true");
      }
    }
    return left.isEmpty();
  }

  private List<JsonNode> loadBalancers() {
    return tenant.octavia("loadbalancers", clusterName).stream()
        .filter(balancer -> !balancer.path("provisioning_status").asString().equals("DELETED"))
        .toList();
  }

  private void detach(List<String> groups, JsonNode port) {
    var attached = port.path("security_groups").valueStream().map(JsonNode::asString).toList();
    var kept = attached.stream().filter(id -> !groups.contains(id)).toList();
    if (!kept.equals(attached)) {
      tenant.send(
          "network",
          "PUT",
          "/v2.0/ports/" + port.path("id").asString(),
          Map.of("port", Map.of("security_groups", kept)));
    }
  }

  private void delete(String service, String path) {
    tenant.send(service, "DELETE", path, Map.of());
  }

  private static List<String> ids(List<JsonNode> items) {
    return items.stream().map(item -> item.path("id").asString()).toList();
  }
}
