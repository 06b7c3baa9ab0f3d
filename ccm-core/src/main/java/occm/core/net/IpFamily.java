package occm.core.net;

public enum IpFamily {
  IPV4,
  IPV6;

  /** The spelling that Kubernetes and Neutron share. */
  @Override
  public String toString() {
    return this == IPV4 ? "IPv4" : "IPv6";
  }
}
