package occm.sim.http;

/** The services of the cloud. Each lives under its own first path segment. */
public enum Service {
  IDENTITY("identity", "keystone", "v3"),
  COMPUTE("compute", "nova", "v2.1"),
  NETWORK("network", "neutron", "v2.0"),
  LOAD_BALANCER("load-balancer", "octavia", "v2.0"),
  KEY_MANAGER("key-manager", "barbican", "v1");

  private final String type;
  private final String project;
  private final String version;

  Service(String type, String project, String version) {
    this.type = type;
    this.project = project;
    this.version = version;
  }

  /** The catalog type, which is also the first path segment. */
  public String type() {
    return type;
  }

  /** The name of the OpenStack project that provides it. */
  public String project() {
    return project;
  }

  /** The path segment of its API version. */
  public String version() {
    return version;
  }
}
