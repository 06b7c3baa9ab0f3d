package occm.openstack;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import occm.core.time.ManualTime;
import occm.openstack.access.Host;
import occm.openstack.api.OpenStack;
import occm.openstack.session.CloudConnection;
import occm.openstack.session.SessionContext;
import occm.openstack.transport.AnswerBudget;
import occm.openstack.transport.JdkTransport;
import occm.sim.Simulator;

/** A new simulated cloud, and a session with it whose retries take no real time. */
public final class SimulatedCloud implements AutoCloseable {
  public final ManualTime time = new ManualTime();
  public final Simulator sim = new Simulator(time, 0).listen();
  public final OpenStack session = logIn(sim.cloudConf());

  public OpenStack logIn(String cloudConf) {
    return open(cloudConf).session();
  }

  public CloudConnection open(String cloudConf) {
    try {
      var folder = Files.createTempDirectory(Path.of("target"), "cloud");
      var context =
          new SessionContext(
              time,
              new Random(0),
              new SimpleMeterRegistry(),
              () -> {},
              "test",
              List.of(),
              new Host(Map.of(), folder, folder),
              tls -> new JdkTransport(tls, Map.of(), AnswerBudget.forHeap(1 << 30)));
      return CloudConnection.open(
          Files.writeString(folder.resolve("cloud.conf"), cloudConf), List.of(), context);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public void close() {
    sim.close();
  }
}
