package occm.e2e;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;

/** The address on which all servers of the tests, the demo and the benchmark listen. */
public final class Loopback {
  public static final String HOST = "127.0.0.1";

  private Loopback() {}

  /** A port below the ephemeral range, so that no client takes it before the server binds it. */
  public static int freePort() {
    while (true) {
      int port = ThreadLocalRandom.current().nextInt(11_000, 30_000);
      try (var socket = new ServerSocket(port, 1, InetAddress.ofLiteral(HOST))) {
        return socket.getLocalPort();
      } catch (BindException _) {
        // Taken: draw again.
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
