package occm.e2e.process;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An HTTP proxy that asks for a password, and connects every CONNECT to one loopback port. */
final class Tunnel implements AutoCloseable {
  /** The first line of each request that had the password. */
  final List<String> requests = new CopyOnWriteArrayList<>();

  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());

  Tunnel(int targetPort, String login) throws IOException {
    var password = Base64.getEncoder().encodeToString(login.getBytes(StandardCharsets.UTF_8));
    Thread.startVirtualThread(
        () -> {
          try {
            while (true) {
              var client = listener.accept();
              Thread.startVirtualThread(() -> serve(client, targetPort, password));
            }
          } catch (IOException _) {
            // The proxy was closed.
          }
        });
  }

  int port() {
    return listener.getLocalPort();
  }

  private void serve(Socket client, int targetPort, String password) {
    try (client;
        var server = new Socket(InetAddress.getLoopbackAddress(), targetPort)) {
      var head = headOf(client.getInputStream());
      if (!head.contains("Basic " + password)) {
        reply(
            client,
            "407 Who\r\nProxy-Authenticate: Basic realm=\"x\"\r\nConnection: close\r\nContent-Length: 0");
        return;
      }
      requests.add(head.lines().findFirst().orElseThrow());
      reply(client, "200 OK");
      Thread.startVirtualThread(() -> copy(server, client));
      copy(client, server);
    } catch (IOException _) {
      // Either end hung up.
    }
  }

  private static String headOf(InputStream in) throws IOException {
    var head = new StringBuilder();
    for (int next; head.indexOf("\r\n\r\n") < 0 && (next = in.read()) >= 0; ) {
      head.append((char) next);
    }
    return head.toString();
  }

  private static void reply(Socket client, String status) throws IOException {
    client
        .getOutputStream()
        .write(("HTTP/1.1 " + status + "\r\n\r\n").getBytes(StandardCharsets.UTF_8));
  }

  private static void copy(Socket from, Socket to) {
    try (to) {
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException _) {
      // Either end hung up.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
