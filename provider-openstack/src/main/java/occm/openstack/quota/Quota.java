package occm.openstack.quota;

import java.util.Locale;

/** How many of a resource the project may have, and has. */
public record Quota(Resource resource, int limit, int used) {
  /** Each with its name in the quota APIs. */
  public enum Resource {
    LOAD_BALANCERS("load_balancer"),
    LISTENERS("listener"),
    POOLS("pool"),
    MEMBERS("member"),
    HEALTH_MONITORS("health_monitor"),
    FLOATING_IPS("floatingip"),
    PORTS("port"),
    SECURITY_GROUPS("security_group"),
    SECURITY_GROUP_RULES("security_group_rule");

    final String field;

    Resource(String field) {
      this.field = field;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ').replace(" ips", " IPs");
    }
  }
}
