package occm.openstack.barbican;

import occm.openstack.api.Call;
import occm.openstack.api.OpenStack;
import occm.openstack.api.ServiceType;

/** Checks that a certificate exists, without reading its payload. */
public final class Barbican {
  private final OpenStack cloud;

  public Barbican(OpenStack cloud) {
    this.cloud = cloud;
  }

  /** Asks the catalog's endpoint, never the host in a user's reference. */
  public void require(String collection, String id) {
    cloud.api(ServiceType.KEY_MANAGER).send(Call.get("tls_reference_get", collection, id));
  }
}
