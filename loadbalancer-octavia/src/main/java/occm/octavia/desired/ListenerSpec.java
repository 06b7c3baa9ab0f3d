package occm.octavia.desired;

import java.util.List;
import java.util.Optional;
import occm.core.model.ServicePort;
import occm.core.net.Cidr;
import occm.octavia.naming.Names;
import occm.octavia.observed.Capabilities;
import occm.octavia.observed.Subject;
import occm.octavia.ownership.ListenerKey;
import occm.octavia.settings.Proxy;
import occm.octavia.settings.ServiceSettings;
import occm.octavia.settings.ServiceSettings.Handling;

/**
 * The listener for one of a Service's ports. What the cloud does not support is empty.
 *
 * @param index the port's place in the Service, which is part of the names
 * @param upstreamReading what upstream makes of the same Service, where its protocols differ
 */
public record ListenerSpec(
    int index,
    String name,
    String protocol,
    int port,
    String tlsRef,
    boolean forwardedFor,
    int connectionLimit,
    Optional<ServiceSettings.Timeouts> timeouts,
    Optional<List<Cidr>> allowed,
    PoolSpec pool,
    Optional<ListenerSpec> upstreamReading) {

  static final Handling PLAIN = new Handling("", false, Proxy.OFF);

  static ListenerSpec of(Subject subject, Capabilities features, int index, List<Cidr> ranges) {
    var settings = subject.settings().listeners();
    boolean tcp =
        subject.service().spec().ports().get(index).protocol() == ServicePort.Protocol.TCP;
    var handling = tcp ? settings.handling() : PLAIN;
    var upstream =
        Optional.of(settings.upstreamHandling())
            .filter(other -> !other.equals(handling))
            .map(other -> handled(other, subject, features, index, ranges, Optional.empty()));
    return handled(handling, subject, features, index, ranges, upstream);
  }

  public ListenerKey socket() {
    return ListenerKey.of(protocol, port);
  }

  private static ListenerSpec handled(
      Handling handling,
      Subject subject,
      Capabilities features,
      int index,
      List<Cidr> ranges,
      Optional<ListenerSpec> upstream) {
    var port = subject.service().spec().ports().get(index);
    var settings = subject.settings().listeners();
    boolean http = !handling.tlsRef().isEmpty() || handling.forwardedFor();
    var carried = http ? "HTTP" : port.protocol().name();
    var poolProtocol =
        switch (handling.proxy()) {
          case V1 -> "PROXY";
          case V2 -> "PROXYV2";
          case OFF -> carried;
        };
    return new ListenerSpec(
        index,
        Names.child("listener", index, subject.names().loadBalancer()),
        handling.tlsRef().isEmpty() ? carried : "TERMINATED_HTTPS",
        port.port(),
        handling.tlsRef(),
        handling.forwardedFor(),
        settings.connectionLimit(),
        Optional.of(settings.timeouts()).filter(_ -> features.timeouts()),
        Optional.of(ranges).filter(_ -> features.allowedCidrs()),
        PoolSpec.of(subject, features, index, poolProtocol),
        upstream);
  }
}
