package occm.octavia.settings.value;

/** The version of the PROXY protocol that a load balancer speaks to the Nodes. */
public enum Proxy {
  OFF,
  V1,
  V2
}
