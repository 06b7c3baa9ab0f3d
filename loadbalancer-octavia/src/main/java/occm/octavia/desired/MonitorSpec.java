package occm.octavia.desired;

import occm.octavia.settings.ServiceSettings;

public record MonitorSpec(String name, String type, ServiceSettings.Probing probing) {
  public static final String HTTP = "HTTP";
  public static final String METHOD = "GET";
  public static final String PATH = "/healthz";
  public static final String EXPECTED = "200";

  public boolean isHttp() {
    return type.equals(HTTP);
  }
}
