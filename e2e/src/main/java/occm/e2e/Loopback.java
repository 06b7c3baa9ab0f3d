package occm.e2e;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** The address on which all servers of the tests, the demo and the benchmark listen. */
public final class Loopback {
  public static final String HOST = "127.0.0.1";

  private static final int FIRST_PORT = 11_000;
  private static final int PORTS = 19_000;

  /** Counts up, so that concurrent tests get different ports. Each JVM starts somewhere else. */
  private static final AtomicInteger next =
      new AtomicInteger(ThreadLocalRandom.current().nextInt(PORTS));

  private Loopback() {}

  /** A port below the ephemeral range, so that no client takes it before the server binds it. */
  public static int freePort() {
    while (true) {
      int port = FIRST_PORT + next.getAndIncrement() % PORTS;
      try (var socket = new ServerSocket(port, 1, InetAddress.ofLiteral(HOST))) {
        return socket.getLocalPort();
      } catch (BindException _) {
        // Taken: try the next.
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
