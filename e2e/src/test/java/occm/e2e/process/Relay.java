package occm.e2e.process;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A loopback port in front of the test's API server, whose traffic can be cut or swallowed. */
final class Relay implements AutoCloseable {
  enum State {
    OPEN,
    CLOSED,
    SILENT
  }

  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private volatile State state;

  Relay(int targetPort, State initial) throws IOException {
    state = initial;
    Thread.startVirtualThread(() -> accept(targetPort));
  }

  String masterFlag() {
    return "--master=https://127.0.0.1:" + listener.getLocalPort();
  }

  void set(State next) throws IOException {
    state = next;
    if (next == State.CLOSED) {
      for (var socket : sockets) {
        socket.close();
      }
    }
  }

  private void accept(int targetPort) {
    try {
      while (true) {
        var client = listener.accept();
        if (state == State.CLOSED) {
          client.close();
          continue;
        }
        var server = new Socket(InetAddress.getLoopbackAddress(), targetPort);
        sockets.addAll(List.of(client, server));
        Thread.startVirtualThread(() -> copy(client, server));
        Thread.startVirtualThread(() -> copy(server, client));
      }
    } catch (IOException _) {
      // The relay was closed.
    }
  }

  private void copy(Socket from, Socket to) {
    try (from;
        to) {
      var buffer = new byte[16_384];
      for (int n; (n = from.getInputStream().read(buffer)) >= 0; ) {
        if (state == State.OPEN) {
          to.getOutputStream().write(buffer, 0, n);
        }
      }
    } catch (IOException _) {
      // Either end hung up.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    set(State.CLOSED);
  }
}
