package occm.openstack.session;

import static java.util.stream.Collectors.joining;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import occm.core.safety.WriteGuard;
import occm.core.time.ManualTime;
import occm.core.tls.TlsSettings;
import occm.openstack.access.Host;
import occm.openstack.transport.AnswerBudget;
import occm.openstack.transport.JdkTransport;
import occm.openstack.transport.Transport;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.slf4j.LoggerFactory;

/** A separate folder, environment, clock and log for each test. */
final class Rig implements BeforeEachCallback, AfterEachCallback {
  final ManualTime time = new ManualTime();
  final MeterRegistry meters = new SimpleMeterRegistry();
  final Map<String, String> environment = new HashMap<>();
  WriteGuard guard = () -> {};
  Path folder;

  private final ch.qos.logback.classic.Logger logger =
      (ch.qos.logback.classic.Logger) LoggerFactory.getLogger("occm.openstack");
  private final ListAppender<ILoggingEvent> log = new ListAppender<>();

  @Override
  public void beforeEach(ExtensionContext context) throws IOException {
    folder = Files.createTempDirectory(Path.of("target"), "machine").toAbsolutePath();
    log.start();
    logger.addAppender(log);
    logger.setLevel(Level.TRACE);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    logger.detachAppender(log);
    logger.setLevel(null);
  }

  /** On the real network. */
  CloudConnection open(String cloudConf) {
    write("cloud.conf", cloudConf);
    return open(tls -> new JdkTransport(tls, environment, AnswerBudget.forHeap(1 << 30)));
  }

  CloudConnection open(String cloudConf, Transport transport) {
    write("cloud.conf", cloudConf);
    return open(_ -> transport);
  }

  CloudConnection open(Function<TlsSettings, Transport> transports) {
    var host = new Host(environment, folder, folder);
    var context =
        new SessionContext(
            time,
            new Random(0),
            meters,
            () -> guard.check(),
            "1.2.3",
            List.of("first", "second"),
            host,
            transports);
    return CloudConnection.open(folder.resolve("cloud.conf"), List.of(), context);
  }

  Path write(String name, String text) {
    try {
      var file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  List<String> warnings() {
    return lines().stream()
        .filter(line -> line.getLevel().equals(Level.WARN))
        .map(ILoggingEvent::getFormattedMessage)
        .toList();
  }

  String wholeLog() {
    return lines().stream().map(ILoggingEvent::getFormattedMessage).collect(joining("\n"));
  }

  /** A token's renewal may log from another thread meanwhile. */
  private List<ILoggingEvent> lines() {
    synchronized (log) {
      return List.copyOf(log.list);
    }
  }
}
