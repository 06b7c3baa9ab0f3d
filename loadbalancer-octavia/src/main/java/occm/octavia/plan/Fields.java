package occm.octavia.plan;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import occm.core.net.Cidr;
import occm.octavia.model.Capabilities.Feature;
import occm.octavia.model.ListenerKey.IpProtocol;
import occm.octavia.model.ListenerSpec;
import occm.octavia.model.MonitorSpec;
import occm.octavia.model.PoolSpec;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.Monitor;
import occm.openstack.octavia.Pool;
import org.jspecify.annotations.Nullable;

/**
 * The field tables of listeners, pools and monitors. Fields that are not listed here are left as
 * they are.
 */
record Fields(PlanInput input) {
  private static final String FORWARDED_FOR = "X-Forwarded-For";
  private static final String STICKY = "SOURCE_IP";

  /** For one that does not exist yet. */
  FieldTable<Listener> listener(ListenerSpec spec) {
    return listener(spec, Listener::tags);
  }

  FieldTable<Listener> listener(ListenerSpec spec, Function<Listener, @Nullable Object> tags) {
    var table =
        new FieldTable<Listener>()
            .fixed("protocol", spec.protocol())
            .fixed("protocol_port", spec.port());
    if (input.can(Feature.ALLOWED_CIDRS)) {
      var ranges = spec.allowed().stream().map(Cidr::toString).toList();
      table.merged(
          "allowed_cidrs",
          ranges,
          Listener::allowedCidrs,
          found -> allows(found, spec.allowed()) ? found.allowedCidrs() : ranges);
    }
    table.merged(
        "insert_headers",
        headers(Map.of(), spec),
        Listener::insertHeaders,
        found -> headers(found.insertHeaders(), spec));
    if (input.can(Feature.TIMEOUTS)) {
      var timeouts = spec.timeouts();
      table
          .managed("timeout_client_data", timeouts.clientData(), Listener::timeoutClientData)
          .managed("timeout_member_data", timeouts.memberData(), Listener::timeoutMemberData)
          .managed(
              "timeout_member_connect", timeouts.memberConnect(), Listener::timeoutMemberConnect)
          .managed("timeout_tcp_inspect", timeouts.tcpInspect(), Listener::timeoutTcpInspect);
    }
    return table
        .managed("connection_limit", spec.connectionLimit(), Listener::connectionLimit)
        .managed("default_tls_container_ref", spec.tlsRef(), Listener::defaultTlsContainerRef)
        .merged("tags", new TagEditor(input).ofNewListener(), Listener::tags, tags)
        .merged("name", spec.name(), Listener::name, found -> renamed(found.name()));
  }

  FieldTable<Pool> pool(PoolSpec spec) {
    var tags = new TagEditor(input);
    var persistence = spec.sticky() ? Map.of("type", STICKY) : Map.of();
    return new FieldTable<Pool>()
        .fixed("protocol", spec.protocol())
        .managed("lb_algorithm", spec.algorithm(), Pool::lbAlgorithm)
        .merged(
            "session_persistence",
            persistence,
            Fields::persistence,
            found -> persistence(found, spec))
        .merged("tags", tags.ofNewPool(), Pool::tags, tags::ofPool)
        .merged("name", spec.name(), Pool::name, found -> renamed(found.name()));
  }

  /** An existing monitor may also keep any of the {@code otherNames}. */
  FieldTable<Monitor> monitor(MonitorSpec spec, Set<String> otherNames) {
    var timing = spec.timing();
    var table =
        new FieldTable<Monitor>()
            .fixed("type", monitorType(spec))
            .managed("delay", timing.delay(), Monitor::delay)
            .managed("timeout", timing.timeout(), Monitor::timeout)
            .managed("max_retries", timing.retries(), Monitor::maxRetries)
            .managed("max_retries_down", timing.retriesDown(), Monitor::maxRetriesDown);
    if (asksKubeProxy(spec)) {
      table
          .managed("http_method", "GET", Monitor::httpMethod)
          .managed("url_path", "/healthz", Monitor::urlPath)
          .managed("expected_codes", "200", Monitor::expectedCodes);
    }
    return table.merged(
        "name",
        spec.name(),
        Monitor::name,
        found -> otherNames.contains(found.name()) ? found.name() : spec.name());
  }

  String monitorType(MonitorSpec spec) {
    if (asksKubeProxy(spec)) {
      return "HTTP";
    }
    return spec.protocol() == IpProtocol.UDP ? "UDP-CONNECT" : spec.protocol().name();
  }

  /** 0 if the members are probed on the port that takes their traffic. */
  int monitorPort(PoolSpec spec) {
    return spec.monitor().filter(this::asksKubeProxy).map(MonitorSpec::healthCheckPort).orElse(0);
  }

  private boolean asksKubeProxy(MonitorSpec spec) {
    boolean udp = spec.protocol() == IpProtocol.UDP;
    return spec.healthCheckPort() > 0
        && input.can(udp ? Feature.HTTP_MONITORS_FOR_UDP : Feature.HTTP_MONITORS);
  }

  /** Follows a change of the cluster's name. The port's index in a name stays as it was made. */
  private String renamed(String name) {
    return input.names().underThisCluster(name);
  }

  /** In any order and spelling. A listener without ranges allows everyone. */
  private static boolean allows(Listener listener, List<Cidr> wanted) {
    var actual =
        listener.allowedCidrs().isEmpty()
            ? Set.of(Cidr.everything(wanted.getFirst().family()))
            : listener.allowedCidrs().stream()
                .flatMap(text -> Cidr.parse(text).stream())
                .collect(toSet());
    return actual.equals(Set.copyOf(wanted));
  }

  /** Headers that an operator added stay. */
  private static Map<String, String> headers(Map<String, String> actual, ListenerSpec spec) {
    var headers = new TreeMap<>(actual);
    if (Boolean.parseBoolean(actual.get(FORWARDED_FOR)) != spec.forwardedFor()) {
      headers.compute(FORWARDED_FOR, (_, _) -> spec.forwardedFor() ? "true" : null);
    }
    return headers;
  }

  private static String persistence(Pool pool) {
    return pool.sessionPersistence().map(Pool.Persistence::type).orElse("");
  }

  /**
   * Persistence by cookie was set by an operator, and stays unless the Service asks for affinity.
   */
  private static @Nullable Object persistence(Pool pool, PoolSpec spec) {
    if (persistence(pool).equals(STICKY) == spec.sticky()) {
      return persistence(pool);
    }
    return spec.sticky() ? Map.of("type", STICKY) : null;
  }
}
