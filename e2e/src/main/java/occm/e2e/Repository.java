package occm.e2e;

import java.nio.file.Path;

/** Finds the launcher, the manifests and other files in the checkout. */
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

  /**
   * The tarball's launcher if this build made one, since its start-up cache saves much of the CPU
   * time of each start. The native binary under {@code ./test --native}. Otherwise {@link
   * #launcher}.
   */
  public static Path fastestLauncher() {
    return Path.of(System.getProperty("occm.launcher", launcher().toString()));
  }

  /** Whether the file is where {@code ./build --native} leaves its binary. */
  public static boolean isNative(Path program) {
    return program.endsWith("native/openstack-cloud-controller-manager");
  }
}
