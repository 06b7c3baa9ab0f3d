package occm.openstack.octavia;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.time.Timekeeper;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStack;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.ServiceApi;
import occm.openstack.api.ServiceType;
import occm.openstack.cache.LookupCache;

/**
 * Octavia's API. Lists are filtered by the session's project, since an administrator would see
 * every project's resources.
 */
public final class Octavia {
  /** A collection of the API, with its name in upstream's metrics. */
  public enum Kind {
    LOAD_BALANCER("loadbalancer", "loadbalancer"),
    LISTENER("listener", "loadbalancer_listener"),
    POOL("pool", "loadbalancer_pool"),
    MONITOR("healthmonitor", "loadbalancer_healthmonitor");

    private final String one;
    private final String many;
    private final String metric;

    Kind(String one, String metric) {
      this.one = one;
      this.many = one + "s";
      this.metric = metric;
    }
  }

  /** A new resource. Only a load balancer has a provider. */
  public record Created(String id, String provider) {}

  private record Status(String provisioningStatus) implements Provisioned {}

  private static final String ROOT = "lbaas";
  // A pool lists the ID of each member, so one page of a thousand pools would be 45 MiB in a large
  // cluster.
  private static final String POOLS_PER_PAGE = "50";

  private final OpenStack cloud;
  private final LookupCache<String, OctaviaVersion> version;

  public Octavia(OpenStack cloud, Timekeeper time) {
    this.cloud = cloud;
    this.version = new LookupCache<>(time, Duration.ofHours(1));
  }

  public OctaviaVersion version() {
    return version
        .get("version", () -> Optional.of(OctaviaVersion.newestIn(api().versions())))
        .orElseThrow();
  }

  public Optional<LoadBalancer> loadBalancer(String id) {
    return find(Kind.LOAD_BALANCER, id, LoadBalancer.class)
        .filter(found -> !found.isDeleted() && found.projectId().equals(cloud.projectId()));
  }

  /** In any project that these credentials can see. */
  public boolean exists(String loadBalancerId) {
    return find(Kind.LOAD_BALANCER, loadBalancerId, LoadBalancer.class)
        .filter(found -> !found.isDeleted())
        .isPresent();
  }

  /** The filter's keys are Octavia's own, such as {@code name} or {@code tags-any}. */
  public List<LoadBalancer> loadBalancers(Map<String, String> filter) {
    return list(Kind.LOAD_BALANCER, filter, LoadBalancer.class).stream()
        .filter(found -> !found.isDeleted())
        .toList();
  }

  public List<Listener> listeners(Map<String, String> filter) {
    return list(Kind.LISTENER, filter, Listener.class);
  }

  public List<Pool> pools(Map<String, String> filter) {
    return list(Kind.POOL, filter, Pool.class);
  }

  /** Empty if the project has more than {@code most}. */
  public <T extends Provisioned> Optional<List<T>> ofProject(Kind kind, Class<T> type, int most) {
    return api()
        .listIfAtMost(most, listing(kind, Map.of()), kind.many, type)
        .map(all -> all.stream().filter(found -> !found.isDeleted()).toList());
  }

  /** How many the project has. */
  public int count(Kind kind) {
    var call = listing(kind, Map.of()).where("fields", List.of("id", "provisioning_status"));
    return api().list(call, kind.many, Status.class, found -> !found.isDeleted()).size();
  }

  public Optional<Monitor> monitor(String id) {
    return find(Kind.MONITOR, id, Monitor.class);
  }

  /** Empty if the pool has been deleted, which can happen at any time to another Service's pool. */
  public List<Member> members(Pool pool) {
    return pool.members().size() == 0 ? List.of() : members(pool.id());
  }

  public List<Member> members(String poolId) {
    var call =
        Call.get("loadbalancer_member_list", ROOT, "pools", poolId, "members")
            .where("fields", Member.FIELDS);
    try {
      return api().list(call, "members", Member.class);
    } catch (OpenStackException failure) {
      failure.rethrowUnlessGone();
      return List.of();
    }
  }

  public Created create(Kind kind, Map<String, ?> fields) {
    var call = Call.post(kind.metric + "_create", ROOT, kind.many).sending(kind.one, fields);
    return api().send(call, kind.one, Created.class);
  }

  /** Changes the given fields only. A null value clears its field. */
  public void update(Kind kind, String id, Map<String, ?> fields) {
    api().send(Call.put(kind.metric + "_update", ROOT, kind.many, id).sending(kind.one, fields));
  }

  public void delete(Kind kind, String id) {
    api().remove(deletion(kind, id));
  }

  public void deleteWithChildren(String loadBalancerId) {
    api().remove(deletion(Kind.LOAD_BALANCER, loadBalancerId).where("cascade", "true"));
  }

  /** Members that the list lacks are deleted, and fields that it omits are reset. */
  public void replaceMembers(String poolId, List<? extends Map<String, ?>> members) {
    api()
        .send(
            Call.put("loadbalancer_members_update", ROOT, "pools", poolId, "members")
                .sending("members", members));
  }

  /** Adds or updates these members, and leaves the others. */
  public void mergeMembers(String poolId, List<? extends Map<String, ?>> members) {
    var call = Call.put("loadbalancer_members_update", ROOT, "pools", poolId, "members");
    api().send(call.where("additive_only", "true").sending("members", members));
  }

  public void addMember(String poolId, Map<String, ?> fields) {
    api()
        .send(
            Call.post("loadbalancer_member_create", ROOT, "pools", poolId, "members")
                .sending("member", fields));
  }

  public void updateMember(String poolId, String id, Map<String, ?> fields) {
    api()
        .send(
            Call.put("loadbalancer_member_update", ROOT, "pools", poolId, "members", id)
                .sending("member", fields));
  }

  public void removeMember(String poolId, String id) {
    api().remove(Call.delete("loadbalancer_member_delete", ROOT, "pools", poolId, "members", id));
  }

  private static Call deletion(Kind kind, String id) {
    return Call.delete(kind.metric + "_delete", ROOT, kind.many, id);
  }

  private <T> Optional<T> find(Kind kind, String id, Class<T> type) {
    return api().find(Call.get(kind.metric + "_get", ROOT, kind.many, id), kind.one, type);
  }

  private <T> List<T> list(Kind kind, Map<String, String> filter, Class<T> type) {
    return api().list(listing(kind, filter), kind.many, type);
  }

  private Call listing(Kind kind, Map<String, String> filter) {
    var call =
        Call.get(kind.metric + "_list", ROOT, kind.many).where("project_id", cloud.projectId());
    for (var condition : filter.entrySet()) {
      call = call.where(condition.getKey(), condition.getValue());
    }
    return kind == Kind.POOL ? call.where("limit", POOLS_PER_PAGE) : call;
  }

  private ServiceApi api() {
    return cloud.api(ServiceType.LOAD_BALANCER);
  }
}
