package occm.app.command.check;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import occm.app.command.access.Connections;
import occm.octavia.settings.LoadBalancerKeys;
import occm.octavia.settings.SettingsReader;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.ServiceType;
import tools.jackson.databind.JsonNode;

/** Whether the project has room for another Service. */
record QuotaCheck(Connections connections) {
  private record Quota(String what, int limit, int used) {
    @Override
    public String toString() {
      return "%s %d of %d".formatted(what, used, limit);
    }
  }

  void run(Check check) {
    var quotas = new ArrayList<Quota>();
    boolean known = true;
    for (var read : List.<Consumer<List<Quota>>>of(this::octavia, this::neutron)) {
      try {
        read.accept(quotas);
      } catch (OpenStackException failure) {
        known = false;
        check.warn("Some limits could not be read. " + failure.problem().cause(), "");
      }
    }
    var full = quotas.stream().filter(quota -> quota.used() >= quota.limit()).toList();
    full.forEach(
        quota ->
            check.fail(
                "The project uses %d of its %d %s, which leaves no room for another Service."
                    .formatted(quota.used(), quota.limit(), quota.what()),
                "Ask for a larger quota, or see whether the orphans command finds some to delete."));
    if (full.isEmpty() && (known || !quotas.isEmpty())) {
      check.pass(
          quotas.isEmpty()
              ? "no limit is set on what load balancers need"
              : quotas.stream().map(Quota::toString).collect(joining(", ")));
    }
  }

  /** Octavia's quota API returns only limits, so count the resources in use. */
  private void octavia(List<Quota> quotas) {
    var session = connections.cloud().session();
    var octavia = connections.clients().octavia();
    var limits =
        session
            .api(ServiceType.LOAD_BALANCER)
            .send(
                Call.get("loadbalancer_quota_get", "lbaas", "quotas", session.projectId()),
                "quota",
                JsonNode.class);
    boolean monitored =
        connections.config().section(LoadBalancerKeys.SECTION).get(LoadBalancerKeys.CREATE_MONITOR);
    add(
        quotas,
        "load balancers",
        limits.path("load_balancer"),
        () -> octavia.loadBalancers(Map.of()).size(),
        true);
    add(
        quotas,
        "listeners",
        limits.path("listener"),
        () -> octavia.listeners(Map.of()).size(),
        true);
    add(quotas, "pools", limits.path("pool"), () -> octavia.pools(Map.of()).size(), true);
    add(
        quotas,
        "members",
        limits.path("member"),
        () -> octavia.pools(Map.of()).stream().mapToInt(pool -> pool.members().size()).sum(),
        true);
    add(
        quotas,
        "health monitors",
        limits.path("health_monitor"),
        () -> octavia.monitors().size(),
        monitored);
  }

  private void neutron(List<Quota> quotas) {
    var session = connections.cloud().session();
    var section = connections.config().section(LoadBalancerKeys.SECTION);
    var quota =
        session
            .api(ServiceType.NETWORK)
            .send(
                Call.get("network_quota_get", "quotas", session.projectId(), "details"),
                "quota",
                JsonNode.class);
    boolean groups = SettingsReader.ofCluster(connections.config()).manageGroups();
    add(quotas, "floating IPs", quota.path("floatingip"), !section.get(LoadBalancerKeys.INTERNAL));
    add(quotas, "ports", quota.path("port"), true);
    add(quotas, "security groups", quota.path("security_group"), groups);
    add(quotas, "security group rules", quota.path("security_group_rule"), groups);
  }

  private static void add(List<Quota> quotas, String what, JsonNode details, boolean needed) {
    add(quotas, what, details.path("limit"), () -> details.path("used").asInt(0), needed);
  }

  private static void add(
      List<Quota> quotas, String what, JsonNode limit, Supplier<Integer> used, boolean needed) {
    if (needed && limit.isInt() && limit.intValue() >= 0) {
      quotas.add(new Quota(what, limit.intValue(), used.get()));
    }
  }
}
