package occm.sim;

import java.util.List;

/** A server as it was booted. Ports and fixed addresses are in the order of its networks. */
public record Server(String id, String name, List<String> portIds, List<String> addresses) {
  /** Its first address, which is IPv4 on the standard networks. */
  public String address() {
    return addresses.getFirst();
  }

  public String providerId() {
    return "openstack:///" + id;
  }
}
