package occm.octavia.step;

/** A member as it is sent. The last four fields are an operator's to set, and are only kept. */
public record MemberSpec(
    String name,
    String address,
    int port,
    String subnetId,
    int monitorPort,
    String monitorAddress,
    int weight,
    boolean backup,
    boolean enabled) {
  @Override
  public String toString() {
    return "%s (%s port %d)".formatted(name, address, port);
  }
}
