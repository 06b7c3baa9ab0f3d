package occm.octavia.settings;

import occm.octavia.model.spec.ListenerKey;

/**
 * One of a Service's ports, as a suffix can name it. The name may be empty.
 *
 * @param sharesNumberWithTcp as UDP 443 does beside TCP 443, so that a suffix may be meant for that
 *     port alone
 */
public record NamedPort(String name, ListenerKey key, boolean sharesNumberWithTcp) {
  boolean isNamedBy(String suffix) {
    return suffix.equals(name) || suffix.equals(Integer.toString(key.port()));
  }

  boolean isTcp() {
    return key.protocol() == ListenerKey.IpProtocol.TCP;
  }

  @Override
  public String toString() {
    return name.isEmpty() ? key.toString() : key + " (" + name + ")";
  }
}
