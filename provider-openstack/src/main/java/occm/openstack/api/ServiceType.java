package occm.openstack.api;

/** A service in Keystone's catalog. */
public enum ServiceType {
  COMPUTE("compute", "Nova"),
  NETWORK("network", "Neutron"),
  LOAD_BALANCER("load-balancer", "Octavia"),
  KEY_MANAGER("key-manager", "Barbican");

  private final String catalogType;
  private final String productName;

  ServiceType(String catalogType, String productName) {
    this.catalogType = catalogType;
    this.productName = productName;
  }

  public String catalogType() {
    return catalogType;
  }

  public String productName() {
    return productName;
  }
}
