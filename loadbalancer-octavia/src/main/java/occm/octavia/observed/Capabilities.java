package occm.octavia.observed;

import occm.core.model.ServicePort;
import occm.openstack.octavia.OctaviaVersion;

/**
 * What an Octavia and one of its providers can do. What they cannot is neither sent nor compared.
 */
public record Capabilities(OctaviaVersion version, String provider) {
  public static boolean hasTags(OctaviaVersion version) {
    return version.minor() >= 5;
  }

  /** It keeps the client's address, and works on layer 4 only. */
  public boolean isOvn() {
    return provider.equals("ovn");
  }

  public boolean tags() {
    return hasTags(version);
  }

  public boolean timeouts() {
    return since(1);
  }

  public boolean flavors() {
    return since(6);
  }

  public boolean allowedCidrs() {
    return since(12);
  }

  public boolean zones() {
    return since(14);
  }

  public boolean httpMonitors(ServicePort.Protocol protocol) {
    return since(protocol == ServicePort.Protocol.UDP ? 16 : 0);
  }

  @Override
  public String toString() {
    return "Octavia " + version + (provider.isEmpty() ? "" : " with the provider " + provider);
  }

  private boolean since(int minor) {
    return !isOvn() && version.minor() >= minor;
  }
}
