package occm.sim.dataplane;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import occm.sim.octavia.Forwarding;

/** Accepts connections on one address and hands each to the next member that answers. */
final class Relay {
  private static final int CONNECT_MILLIS = 5000;

  private final ServerSocket server;
  private final ExecutorService threads;
  private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
  private final AtomicInteger turn = new AtomicInteger();
  private final CountDownLatch stopped = new CountDownLatch(1);
  private volatile Forwarding forwarding;

  private Relay(ServerSocket server, Forwarding forwarding, ExecutorService threads) {
    this.server = server;
    this.forwarding = forwarding;
    this.threads = threads;
  }

  static Relay open(Forwarding forwarding, ExecutorService threads) throws IOException {
    var front = forwarding.front();
    var relay =
        new Relay(
            new ServerSocket(front.port(), 128, InetAddress.ofLiteral(front.address())),
            forwarding,
            threads);
    Thread.startVirtualThread(relay::accept);
    return relay;
  }

  void follow(Forwarding current) {
    forwarding = current;
  }

  private void accept() {
    try {
      while (true) {
        var client = server.accept();
        clients.add(client);
        threads.execute(() -> forward(client));
      }
    } catch (IOException _) {
      // Closing the socket is what ends this loop.
    } finally {
      stopped.countDown();
    }
  }

  private void forward(Socket client) {

    var source = client.getInetAddress().getHostAddress();
    try (client) {
      if (forwarding.allows(source)) {
        try (var member = dial()) {
          var upload = Thread.startVirtualThread(() -> copy(client, member));
          copy(member, client);
          upload.join();
        }
      }
    } catch (IOException _) {
      // With no member to answer, the client sees its connection close.
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } finally {
      clients.remove(client);
    }
  }

  private Socket dial() throws IOException {
    var members = forwarding.members().stream().filter(DataPlane::isLoopback).toList();
    for (int tries = 0; tries < members.size(); tries++) {
      var member = members.get(Math.floorMod(turn.getAndIncrement(), members.size()));
      var socket = new Socket();
      try {
        socket.connect(
            new InetSocketAddress(InetAddress.ofLiteral(member.address()), member.port()),
            CONNECT_MILLIS);
        return socket;
      } catch (IOException _) {
        socket.close();
      }
    }
    throw new ConnectException("No member answers.");
  }

  private static void copy(Socket from, Socket to) {
    try {
      from.getInputStream().transferTo(to.getOutputStream());
      to.shutdownOutput();
    } catch (IOException _) {
      close(from);
      close(to);
    }
  }

  /** Returns once the address is free again. */
  void close() {
    close(server);
    try {
      stopped.await();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    clients.forEach(Relay::close);
  }

  private static void close(Closeable socket) {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
