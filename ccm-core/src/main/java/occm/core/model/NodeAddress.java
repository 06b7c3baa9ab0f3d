package occm.core.model;

public record NodeAddress(String type, String address) {
  public static final String INTERNAL_IP = "InternalIP";
  public static final String EXTERNAL_IP = "ExternalIP";
  public static final String HOSTNAME = "Hostname";
}
