package occm.octavia.desired;

import java.util.List;
import java.util.Optional;
import occm.core.model.ServicePort;
import occm.octavia.naming.Names;
import occm.octavia.observed.Capabilities;
import occm.octavia.observed.Subject;

/**
 * The pool behind one listener.
 *
 * @param sticky whether a client keeps its member
 * @param nodePort 0 where the Service has none, which leaves the pool empty
 * @param monitorPort 0 to probe the node port
 */
public record PoolSpec(
    String name,
    String protocol,
    String algorithm,
    boolean sticky,
    List<String> tags,
    int nodePort,
    int monitorPort,
    Optional<MonitorSpec> monitor) {
  static PoolSpec of(Subject subject, Capabilities features, int index, String protocol) {
    var spec = subject.service().spec();
    var port = spec.ports().get(index);
    var settings = subject.settings();
    var name = subject.names().loadBalancer();
    // kube-proxy answers on this port with whether the Node has a pod of the Service.
    boolean askKubeProxy =
        settings.probing().isPresent()
            && spec.localTraffic()
            && spec.healthCheckNodePort() > 0
            && features.httpMonitors(port.protocol());
    var type =
        askKubeProxy
            ? MonitorSpec.HTTP
            : port.protocol() == ServicePort.Protocol.UDP ? "UDP-CONNECT" : port.protocol().name();
    return new PoolSpec(
        Names.child("pool", index, name),
        protocol,
        settings.pools().algorithm(),
        spec.clientIpAffinity(),
        features.tags() ? settings.pools().tags() : List.of(),
        port.nodePort(),
        askKubeProxy ? spec.healthCheckNodePort() : 0,
        settings
            .probing()
            .map(probing -> new MonitorSpec(Names.child("monitor", index, name), type, probing)));
  }
}
