package occm.app.wiring;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/** This machine's name. */
public final class HostName {
  private static final Path KERNEL_HOST_NAME = Path.of("/proc/sys/kernel/hostname");

  private HostName() {}

  /** InetAddress.getLocalHost() asks DNS, which a new cluster does not have yet. */
  public static String read() {
    try {
      return Files.exists(KERNEL_HOST_NAME)
          ? Files.readString(KERNEL_HOST_NAME).strip()
          : InetAddress.getLocalHost().getHostName();
    } catch (IOException unknown) {
      return "unknown";
    }
  }
}
