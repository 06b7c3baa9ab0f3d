package occm.octavia.plan;

import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import occm.core.net.Cidr;
import occm.octavia.model.Capabilities.Feature;
import occm.octavia.model.FieldChange;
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
  private static final Map<String, Object> AFFINITY = Map.of("type", STICKY);

  /** Three hours, as in Kubernetes. */
  private static final Map<String, Object> TIMED_AFFINITY =
      Collections.unmodifiableMap(
          new TreeMap<>(Map.of("type", STICKY, "persistence_timeout", 10_800)));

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
      var allowed = input.spec().sourceRanges().of(input.vip().family());
      // Upstream writes "everyone" as a range, and would write it again after a rollback. A VIP
      // with security groups of its own refuses any range.
      boolean omit =
          allowed.stream().anyMatch(Cidr::isEverything)
              && input
                  .staying()
                  .filter(claim -> !claim.loadBalancer().vipSgIds().isEmpty())
                  .isPresent();
      var ranges = omit ? List.<String>of() : allowed.stream().map(Cidr::toString).toList();
      table.merged(
          "allowed_cidrs",
          ranges,
          Listener::allowedCidrs,
          found -> allows(found, allowed) ? found.allowedCidrs() : ranges);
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
    return pool(spec, true);
  }

  private FieldTable<Pool> pool(PoolSpec spec, boolean mayHaveTimeout) {
    var tags = new TagEditor(input);
    boolean timed = spec.sticky() && mayHaveTimeout && takesAffinityTimeout(spec);
    var persistence = timed ? TIMED_AFFINITY : spec.sticky() ? AFFINITY : Map.of();
    return new FieldTable<Pool>()
        .fixed("protocol", spec.protocol())
        .managed("lb_algorithm", spec.algorithm(), Pool::lbAlgorithm)
        .merged(
            "session_persistence",
            persistence,
            Fields::persistence,
            found -> persistence(found, spec, timed))
        .merged("tags", tags.ofNewPool(), Pool::tags, tags::ofPool)
        .merged("name", spec.name(), Pool::name, found -> renamed(found.name()));
  }

  /**
   * Unless it {@code mayHaveTimeout}, a pool's affinity is kept without the timeout that makes it
   * work on ovn.
   */
  List<FieldChange> changes(Pool pool, PoolSpec spec, boolean mayHaveTimeout) {
    return withState(pool, pool(spec, mayHaveTimeout).changes(pool).toArray(FieldChange[]::new));
  }

  boolean takesAffinityTimeout(PoolSpec spec) {
    return input.can(Feature.AFFINITY_BY_TIMEOUT) && !spec.protocol().equals("TCP");
  }

  /** Adds what the provider needs in every update of a pool. */
  List<FieldChange> withState(Pool pool, FieldChange... changes) {
    var state = Stream.of(FieldChange.resent("admin_state_up", pool.adminStateUp()));
    return Stream.concat(
            Stream.of(changes), state.filter(_ -> input.can(Feature.POOL_UPDATE_NEEDS_STATE)))
        .toList();
  }

  static boolean hasAffinityTimeout(Pool pool) {
    return pool.sessionPersistence().filter(found -> found.persistenceTimeout() > 0).isPresent();
  }

  static boolean isSticky(Pool pool) {
    return persistence(pool).equals(STICKY);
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
  private @Nullable Object persistence(Pool pool, PoolSpec spec, boolean timed) {
    // Clearing the field leaves ovn's affinity on. Sending it without a timeout turns that off.
    if (takesAffinityTimeout(spec) && hasAffinityTimeout(pool) != timed) {
      return timed ? TIMED_AFFINITY : AFFINITY;
    }
    if (isSticky(pool) == spec.sticky()) {
      return persistence(pool);
    }
    return spec.sticky() ? AFFINITY : null;
  }
}
