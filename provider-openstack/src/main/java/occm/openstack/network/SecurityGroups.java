package occm.openstack.network;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Gatherers;
import occm.core.net.Cidr;
import occm.core.time.Timekeeper;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStack;
import occm.openstack.api.ServiceApi;
import occm.openstack.api.ServiceType;
import occm.openstack.cache.LookupCache;

/** Neutron's security groups and their rules. */
public final class SecurityGroups {
  private static final String GROUPS = "security-groups";
  private static final String RULES = "security-group-rules";

  /** A rule that lets a range reach one port. The protocol is in lower case. */
  public record Admission(String protocol, int port, Cidr source) {
    public boolean isMetBy(SecurityGroup.Rule rule) {
      return rule.direction().equals("ingress")
          && rule.protocol().equalsIgnoreCase(protocol)
          && rule.portRangeMin() == port
          && rule.portRangeMax() == port
          && Cidr.parse(rule.remoteIpPrefix()).filter(source::equals).isPresent();
    }

    @Override
    public String toString() {
      return "%s/%d from %s".formatted(protocol, port, source);
    }
  }

  private final OpenStack cloud;
  private final LookupCache<String, Boolean> stateless;

  public SecurityGroups(OpenStack cloud, Timekeeper time) {
    this.cloud = cloud;
    this.stateless = new LookupCache<>(time, Duration.ofHours(1));
  }

  /** Empty if the project has more than {@code most}. */
  public Optional<List<SecurityGroup>> ofProject(int most) {
    return neutron().listIfAtMost(most, listing(), "security_groups", SecurityGroup.class);
  }

  /**
   * False for a group that cannot be seen. Neutron does not let it change while the group is in
   * use, so it is cached.
   */
  public boolean isStateless(String id) {
    var call =
        Call.get("security_group_get", GROUPS, id).where("fields", List.of("id", "stateful"));
    return stateless
        .get(
            id,
            () ->
                Optional.of(
                    neutron()
                        .find(call, "security_group", SecurityGroup.class)
                        .filter(SecurityGroup::isStateless)
                        .isPresent()))
        .orElseThrow();
  }

  /** Also finds the groups that another project shares with this one. */
  public List<SecurityGroup> withIds(Collection<String> ids) {
    return ids.stream()
        .gather(Gatherers.windowFixed(Ports.VALUES_PER_CALL))
        .map(some -> Call.get("security_group_list", GROUPS).where("id", some))
        .flatMap(call -> neutron().list(call, "security_groups", SecurityGroup.class).stream())
        .toList();
  }

  public List<SecurityGroup> named(List<String> names) {
    return neutron()
        .list(
            listing().where("name", names),
            "security_groups",
            SecurityGroup.class,
            group -> names.contains(group.name()));
  }

  /** Neutron gives a new group rules of its own, which allow all egress. */
  public SecurityGroup create(String name, String description, boolean isStateless) {
    var fields = new HashMap<String, Object>(Map.of("name", name, "description", description));
    if (isStateless) {
      fields.put("stateful", false);
    }
    var call = Call.post("security_group_create", GROUPS).sending("security_group", fields);
    return neutron().send(call, "security_group", SecurityGroup.class);
  }

  public void delete(String id) {
    neutron().remove(Call.delete("security_group_delete", GROUPS, id));
  }

  /** Adds all of them or none. */
  public void addRules(String groupId, List<Admission> admissions) {
    var rules =
        admissions.stream()
            .map(
                admission ->
                    Map.<String, Object>of(
                        "security_group_id",
                        groupId,
                        "direction",
                        "ingress",
                        "ethertype",
                        admission.source().family().toString(),
                        "protocol",
                        admission.protocol(),
                        "port_range_min",
                        admission.port(),
                        "port_range_max",
                        admission.port(),
                        "remote_ip_prefix",
                        admission.source().toString()))
            .toList();
    neutron()
        .send(
            Call.post("security_group_rule_create", RULES).sending("security_group_rules", rules));
  }

  public void deleteRule(String id) {
    neutron().remove(Call.delete("security_group_rule_delete", RULES, id));
  }

  private Call listing() {
    return Call.get("security_group_list", GROUPS).where("project_id", cloud.projectId());
  }

  private ServiceApi neutron() {
    return cloud.api(ServiceType.NETWORK);
  }
}
