package occm.octavia.plan.pool;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import occm.octavia.model.Capabilities.Feature;
import occm.octavia.model.spec.ListenerKey.IpProtocol;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.spec.MonitorSpec;
import occm.octavia.model.spec.PoolSpec;
import occm.octavia.model.step.FieldChange;
import occm.octavia.plan.certificate.Copies;
import occm.octavia.plan.draft.FieldTable;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.draft.Replacement;
import occm.octavia.plan.draft.TagEditor;
import occm.openstack.octavia.Monitor;
import occm.openstack.octavia.Octavia.Kind;
import occm.openstack.octavia.Pool;
import org.jspecify.annotations.Nullable;

/** The field tables of pools and monitors. Fields that are not listed here are left as they are. */
public record PoolFields(PlanInput input) {

  private static final String STICKY = "SOURCE_IP";
  // Octavia refuses less, unless its operator has changed udp_connect_min_interval_health_monitor.
  private static final int LEAST_UDP_DELAY = 3;
  private static final Map<String, Object> AFFINITY = Map.of("type", STICKY);

  /** Three hours, as in Kubernetes. */
  private static final Map<String, Object> TIMED_AFFINITY =
      Collections.unmodifiableMap(
          new TreeMap<>(Map.of("type", STICKY, "persistence_timeout", 10_800)));

  public FieldTable<Pool> pool(ListenerSpec spec) {
    return pool(spec, true);
  }

  private FieldTable<Pool> pool(ListenerSpec listener, boolean mayHaveTimeout) {
    var spec = listener.pool();
    var handling = listener.handling();
    var tags = new TagEditor(input);
    boolean offersHttp1 =
        handling.backendTls() && listener.protocol().equals("TCP") && input.can(Feature.POOL_ALPN);
    boolean timed = spec.sticky() && mayHaveTimeout && takesAffinityTimeout(listener);
    var persistence = timed ? TIMED_AFFINITY : spec.sticky() ? AFFINITY : Map.of();
    return new FieldTable<>(Pool::tags)
        .fixed("protocol", handling.poolProtocol())
        .disabledIf(new Replacement(input).wasDisabled(Kind.POOL, listener.key()))
        .managed("lb_algorithm", spec.algorithm().name(), Pool::lbAlgorithm)
        .merged(
            "session_persistence",
            persistence,
            PoolFields::persistence,
            one -> persistence(one, listener, timed))
        .optional("tls_enabled", handling.backendTls() ? true : "", Pool::tlsEnabled, false)

        // Octavia offers h2 by default, and a TCP listener would pass the client's HTTP/1.1 into
        // it.
        .optional(
            "alpn_protocols", offersHttp1 ? List.of("http/1.1") : "", Pool::alpnProtocols, null)
        .optional(
            "ca_tls_container_ref",
            new Copies(input).referenceOf(handling.backendCa()),
            Pool::caTlsContainerRef,
            null)
        .tagged(tags.ofPool(List.of(), spec), one -> tags.ofPool(one.tags(), spec), List.of())
        .merged("name", spec.name(), Pool::name, one -> input.names().underThisCluster(one.name()));
  }

  /** Unless {@code mayHaveTimeout}, affinity lacks the timeout that ovn needs to apply it. */
  List<FieldChange> changes(Pool pool, ListenerSpec spec, boolean mayHaveTimeout) {
    return withState(pool, pool(spec, mayHaveTimeout).changes(pool).toArray(FieldChange[]::new));
  }

  public boolean takesAffinityTimeout(ListenerSpec spec) {
    return input.can(Feature.AFFINITY_BY_TIMEOUT) && !spec.poolProtocol().equals("TCP");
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
  public FieldTable<Monitor> monitor(MonitorSpec spec, Set<String> otherNames) {
    var timing = spec.timing();
    var table =
        new FieldTable<Monitor>()
            .fixed("type", monitorType(spec))
            .managed(
                "delay",
                Math.max(
                    timing.delay(), monitorType(spec).equals("UDP-CONNECT") ? LEAST_UDP_DELAY : 0),
                Monitor::delay)
            .managed("timeout", timing.timeout(), Monitor::timeout)
            .managed("max_retries", timing.retries(), Monitor::maxRetries)
            .managed("max_retries_down", timing.retriesDown(), Monitor::maxRetriesDown);
    var probe = probe(spec);
    if (probe.isHttp()) {
      table
          .managed("http_method", "GET", Monitor::httpMethod)
          .managed("url_path", probe.path(), Monitor::urlPath)
          .managed("expected_codes", probe.expectedCodes(), Monitor::expectedCodes);
    }
    return table.merged(
        "name",
        spec.name(),
        Monitor::name,
        found -> otherNames.contains(found.name()) ? found.name() : spec.name());
  }

  public String monitorType(MonitorSpec spec) {
    return probe(spec).type();
  }

  private MonitorSpec.Probe probe(MonitorSpec spec) {
    var connect = spec.protocol() == IpProtocol.UDP ? "UDP-CONNECT" : spec.protocol().name();
    return spec.probe()
        .orElse(
            asksKubeProxy(spec)
                ? new MonitorSpec.Probe("HTTP", "/healthz", "200", spec.healthCheckPort())
                : new MonitorSpec.Probe(connect, "", "", 0));
  }

  /** 0 if the members are probed on the port that takes their traffic. */
  public int monitorPort(PoolSpec spec) {
    return spec.monitor().map(one -> probe(one).port()).orElse(0);
  }

  public boolean asksKubeProxy(MonitorSpec spec) {
    boolean udp = spec.protocol() == IpProtocol.UDP;
    return spec.healthCheckPort() > 0
        && input.can(udp ? Feature.HTTP_MONITORS_FOR_UDP : Feature.HTTP_MONITORS);
  }

  private static String persistence(Pool pool) {
    return pool.sessionPersistence().map(Pool.Persistence::type).orElse("");
  }

  /** An operator's cookie persistence stays, unless the Service asks for affinity. */
  private @Nullable Object persistence(Pool pool, ListenerSpec listener, boolean timed) {
    var spec = listener.pool();
    // Clearing the field leaves ovn's affinity on. Sending it with no timeout turns it off.
    if (takesAffinityTimeout(listener) && hasAffinityTimeout(pool) != timed) {
      return timed ? TIMED_AFFINITY : AFFINITY;
    }
    if (isSticky(pool) == spec.sticky()) {
      return persistence(pool);
    }
    return spec.sticky() ? AFFINITY : null;
  }
}
