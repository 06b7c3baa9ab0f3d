package occm.sim.model;

/** The resources that have a quota. */
public enum Quota {
  NETWORKS("network"),
  SUBNETS("subnet"),
  PORTS("port"),
  ROUTERS("router"),
  /** For each router. Only a Neutron newer than Epoxy has it, in place of {@code max_routes}. */
  ROUTES("router_route"),
  FLOATING_IPS("floatingip"),
  SECURITY_GROUPS("security_group"),
  SECURITY_GROUP_RULES("security_group_rule"),
  LOAD_BALANCERS("load_balancer"),
  LISTENERS("listener"),
  POOLS("pool"),
  MEMBERS("member"),
  HEALTH_MONITORS("health_monitor");

  private final String key;

  Quota(String key) {
    this.key = key;
  }

  /** Its name in the quota APIs. */
  public String key() {
    return key;
  }
}
