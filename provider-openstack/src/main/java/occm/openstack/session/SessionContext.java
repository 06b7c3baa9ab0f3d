package occm.openstack.session;

import static java.util.stream.Collectors.joining;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import occm.core.safety.WriteGuard;
import occm.core.time.Timekeeper;
import occm.core.tls.TlsSettings;
import occm.openstack.access.Host;
import occm.openstack.transport.AnswerBudget;
import occm.openstack.transport.JdkTransport;
import occm.openstack.transport.Transport;

/**
 * What a session needs from the process around it.
 *
 * @param random spreads retries; seed it for a repeatable run
 * @param guard asked before each attempt at a write
 * @param version the controller's own, for the User-Agent header
 * @param userAgents the values of {@code --user-agent}, in the order given
 * @param transports asked again whenever the TLS settings change
 */
public record SessionContext(
    Timekeeper time,
    Random random,
    MeterRegistry meters,
    WriteGuard guard,
    String version,
    List<String> userAgents,
    Host host,
    Function<TlsSettings, Transport> transports) {

  /** For the real network, clock and machine. */
  public static SessionContext real(
      MeterRegistry meters, WriteGuard guard, String version, List<String> userAgents) {
    var host = Host.current();
    var budget = AnswerBudget.forThisProcess();
    return new SessionContext(
        Timekeeper.system(),
        new Random(),
        meters,
        guard,
        version,
        userAgents,
        host,
        tls -> new JdkTransport(tls, host.environment(), budget));
  }

  /** The same, with the label {@code region} on every metric. */
  SessionContext labelled(String region) {
    var labelling = new CompositeMeterRegistry().add(meters);
    labelling.config().commonTags("region", region);
    return new SessionContext(
        time, random, labelling, guard, version, userAgents, host, transports);
  }

  String userAgent() {
    var own = "openstack-cloud-controller-manager/" + version;
    return Stream.concat(userAgents.reversed().stream(), Stream.of(own))
        .collect(joining(" "))
        .replaceAll("[^ -~]", "?")
        .strip();
  }
}
