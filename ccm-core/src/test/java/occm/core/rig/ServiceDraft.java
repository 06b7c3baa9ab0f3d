package occm.core.rig;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import occm.core.model.Service;
import occm.core.model.ServiceName;
import occm.core.model.ServicePort;
import occm.core.model.ServicePort.Protocol;
import occm.core.net.IpFamily;

/** A Service as a user edits it. */
public final class ServiceDraft {
  public static final String PREFIX = "loadbalancer.openstack.org/";
  public static final String INTERNAL =
      "service.beta.kubernetes.io/openstack-internal-load-balancer";

  private final ServiceName name;
  private final Map<String, String> annotations = new TreeMap<>();
  private final List<ServicePort> ports = new ArrayList<>();
  private String type = "LoadBalancer";
  private String loadBalancerClass = "";
  private List<IpFamily> families = List.of(IpFamily.IPV4);
  private List<String> sourceRanges = List.of();
  private String loadBalancerIp = "";
  private boolean prefersDualStack;
  private boolean affinity;
  private boolean local;
  private Map<String, String> selector;

  private ServiceDraft(ServiceName name) {
    this.name = name;
    this.selector = Map.of("app", name.name());
  }

  /** With TCP port 80. A name without a slash is in the namespace {@code default}. */
  public static ServiceDraft aService(String name) {
    return new ServiceDraft(nameOf(name)).tcp(80);
  }

  static ServiceName nameOf(String name) {
    var parts = name.split("/");
    return new ServiceName(parts.length == 2 ? parts[0] : "default", parts[parts.length - 1]);
  }

  static ServiceDraft of(Service service) {
    var draft = new ServiceDraft(service.name());
    var spec = service.spec();
    draft.annotations.putAll(service.annotations());
    draft.ports.addAll(spec.ports());
    draft.type = spec.type();
    draft.loadBalancerClass = spec.loadBalancerClass();
    draft.families = spec.families();
    draft.prefersDualStack = spec.prefersDualStack();
    draft.sourceRanges = spec.sourceRanges();
    draft.loadBalancerIp = spec.loadBalancerIp();
    draft.affinity = spec.clientIpAffinity();
    draft.local = spec.localTraffic();
    draft.selector = spec.selector();
    return draft;
  }

  /** Replaces the ports. Each node port is the port plus 30,000. */
  public ServiceDraft tcp(int... numbers) {
    ports.clear();
    IntStream.of(numbers).forEach(number -> port(Protocol.TCP, number));
    return this;
  }

  public ServiceDraft port(Protocol protocol, int number) {
    return port(protocol, number, 30_000 + number);
  }

  public ServiceDraft port(Protocol protocol, int number, int nodePort) {
    ports.add(new ServicePort("", protocol, number, nodePort));
    return this;
  }

  /** A name without a slash gets the usual prefix. */
  public ServiceDraft with(String annotation, String value) {
    annotations.put(full(annotation), value);
    return this;
  }

  public ServiceDraft without(String annotation) {
    annotations.remove(full(annotation));
    return this;
  }

  public ServiceDraft internal() {
    return with(INTERNAL, "true");
  }

  /** Kubernetes clears the class of any other type than LoadBalancer. */
  public ServiceDraft type(String value) {
    type = value;
    loadBalancerClass = value.equals("LoadBalancer") ? loadBalancerClass : "";
    return this;
  }

  public ServiceDraft ofClass(String value) {
    loadBalancerClass = value;
    return this;
  }

  public ServiceDraft ipv6() {
    return families(IpFamily.IPV6);
  }

  public ServiceDraft families(IpFamily... inOrder) {
    families = List.of(inOrder);
    return this;
  }

  public ServiceDraft preferDualStack() {
    prefersDualStack = true;
    return this;
  }

  /** Names the ports, in their order. */
  public ServiceDraft portNames(String... names) {
    for (int i = 0; i < names.length; i++) {
      var port = ports.get(i);
      ports.set(i, new ServicePort(names[i], port.protocol(), port.port(), port.nodePort()));
    }
    return this;
  }

  public ServiceDraft from(String... ranges) {
    sourceRanges = List.of(ranges);
    return this;
  }

  public ServiceDraft at(String address) {
    loadBalancerIp = address;
    return this;
  }

  public ServiceDraft affinity(boolean value) {
    affinity = value;
    return this;
  }

  public ServiceDraft local(boolean value) {
    local = value;
    return this;
  }

  /** Until this is called, a Service selects the pods whose label {@code app} is its name. */
  public ServiceDraft selecting(String app) {
    selector = Map.of("app", app);
    return this;
  }

  /** As the API server would store it when it is new. */
  public Service build(String uid) {
    return build(uid, Instant.EPOCH);
  }

  Service build(String uid, Instant created) {
    var spec =
        new Service.Spec(
            type,
            loadBalancerClass,
            List.copyOf(ports),
            families,
            prefersDualStack,
            sourceRanges,
            loadBalancerIp,
            affinity,
            local,
            local ? 32_000 : 0,
            selector);
    return new Service(
        name,
        uid,
        "",
        created,
        false,
        List.of(),
        Collections.unmodifiableMap(new TreeMap<>(annotations)),
        spec,
        List.of(),
        Optional.empty());
  }

  public static String full(String annotation) {
    return annotation.contains("/") ? annotation : PREFIX + annotation;
  }
}
