package occm.e2e;

import java.nio.file.Path;

/** Where the checkout keeps what the rig runs and applies. */
public final class Repository {
  private Repository() {}

  public static Path file(String relative) {
    return Path.of(System.getProperty("occm.root", "."))
        .toAbsolutePath()
        .normalize()
        .resolve(relative);
  }

  public static Path launcher() {
    return file("ccm-app/target/dist/bin/openstack-cloud-controller-manager");
  }
}
