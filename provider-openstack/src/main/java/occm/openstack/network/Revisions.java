package occm.openstack.network;

import java.util.Optional;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStackException;

/** Neutron's guard against overwriting what someone else wrote after our read. */
final class Revisions {
  static final int ATTEMPTS = 6;

  private Revisions() {}

  static Call guard(Call write, Optional<Long> revision) {
    return revision
        .map(number -> write.header("If-Match", "revision_number=" + number))
        .orElse(write);
  }

  static boolean wasOutdated(OpenStackException failure) {
    return failure.status() == 412;
  }
}
