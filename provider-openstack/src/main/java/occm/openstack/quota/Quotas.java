package occm.openstack.quota;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStack;
import occm.openstack.api.ServiceType;
import occm.openstack.octavia.Octavia;
import occm.openstack.octavia.Pool;
import occm.openstack.quota.Quota.Resource;
import tools.jackson.databind.JsonNode;

/** Reads quotas. A resource without a limit is left out. */
public final class Quotas {
  private final OpenStack cloud;
  private final Octavia octavia;

  public Quotas(OpenStack cloud, Octavia octavia) {
    this.cloud = cloud;
    this.octavia = octavia;
  }

  /** Octavia shows only limits, so each resource that has one is listed and counted. */
  public List<Quota> ofOctavia() {
    var call = Call.get("loadbalancer_quota_get", "lbaas", "quotas", cloud.projectId());
    var limits = cloud.api(ServiceType.LOAD_BALANCER).send(call, "quota", JsonNode.class);
    boolean countPools =
        isSet(limits.path(Resource.POOLS.field)) || isSet(limits.path(Resource.MEMBERS.field));
    var pools = countPools ? octavia.pools(Map.of()) : List.<Pool>of();
    var usage = new EnumMap<Resource, IntSupplier>(Resource.class);
    usage.put(Resource.LOAD_BALANCERS, () -> octavia.count(Octavia.Kind.LOAD_BALANCER));
    usage.put(Resource.LISTENERS, () -> octavia.count(Octavia.Kind.LISTENER));
    usage.put(Resource.POOLS, pools::size);
    usage.put(Resource.MEMBERS, () -> pools.stream().mapToInt(pool -> pool.members().size()).sum());
    usage.put(Resource.HEALTH_MONITORS, () -> octavia.count(Octavia.Kind.MONITOR));
    return usage.entrySet().stream()
        .filter(entry -> isSet(limits.path(entry.getKey().field)))
        .map(
            entry ->
                new Quota(
                    entry.getKey(),
                    limits.path(entry.getKey().field).intValue(),
                    entry.getValue().getAsInt()))
        .toList();
  }

  public List<Quota> ofNeutron() {
    var call = Call.get("network_quota_get", "quotas", cloud.projectId(), "details");
    var details = cloud.api(ServiceType.NETWORK).send(call, "quota", JsonNode.class);
    var quotas = new ArrayList<Quota>();
    for (var resource : EnumSet.range(Resource.FLOATING_IPS, Resource.SECURITY_GROUP_RULES)) {
      var one = details.path(resource.field);
      if (isSet(one.path("limit"))) {
        quotas.add(new Quota(resource, one.path("limit").intValue(), one.path("used").asInt(0)));
      }
    }
    return quotas;
  }

  private static boolean isSet(JsonNode limit) {
    return limit.isInt() && limit.intValue() >= 0;
  }
}
