package occm.openstack.session;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.safety.Mode;
import occm.core.safety.WriteGuard;
import occm.core.text.Printable;
import occm.core.time.Timekeeper;
import occm.openstack.access.ApiRoot;
import occm.openstack.access.EndpointChoice;
import occm.openstack.api.OpenStack;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.OpenStackException.Outcome;
import occm.openstack.api.ServiceApi;
import occm.openstack.api.ServiceType;
import occm.openstack.config.ConfigException;
import occm.openstack.config.GlobalKeys;
import occm.openstack.config.MetadataKeys;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One project in one region. Nothing is sent before the first call. */
public final class Session implements OpenStack {
  private static final Logger LOG = LoggerFactory.getLogger(Session.class);

  private final String region;
  private final EndpointChoice endpoints;
  private final Tokens tokens;
  private final Timekeeper time;
  private final Map<ServiceType, ServiceApi> apis = new EnumMap<>(ServiceType.class);

  Session(
      RegionAccess region,
      SessionContext context,
      Supplier<Mode> mode,
      Runnable lookForNewCredentials) {
    this.region = region.name();
    var config = region.config();
    var access = region.access();
    int mostInFlight = config.section(GlobalKeys.SECTION).get(GlobalKeys.MAX_CONCURRENT_REQUESTS);
    var configured = config.section(MetadataKeys.SECTION).get(MetadataKeys.REQUEST_TIMEOUT);
    var timeout = configured.isZero() ? MetadataKeys.REQUEST_TIMEOUT.fallback() : configured;
    var metrics = new ApiMetrics(context.meters());
    time = context.time();
    var account =
        new Account(
            access.credentials(), context.transports().apply(access.credentials().tls()), time);
    var keystone = new Keystone(new Channel("Keystone", 1, context, metrics), timeout);
    endpoints = access.endpoints();
    tokens = new Tokens(account, keystone, endpoints, time, lookForNewCredentials);
    WriteGuard guard =
        () -> {
          refuseIfPaused(mode.get());
          context.guard().check();
        };
    for (var type : ServiceType.values()) {
      var channel = new Channel(type.productName(), mostInFlight, context, metrics);
      apis.put(type, new ServiceClient(type, endpoints, tokens, channel, guard, timeout, time));
    }
  }

  /**
   * Logs in unless there is a token, and checks that the region has Nova.
   *
   * @throws ConfigException if only a change of the configuration can help
   * @throws OpenStackException if a later try may succeed
   */
  public Login connect() {
    var login =
        tokens
            .current(
                failed ->
                    failed.kind() == Keystone.Kind.UNAVAILABLE
                        ? new OpenStackException(failed.problem(), Outcome.REFUSED, 0, "")
                        : new ConfigException(failed.problem()))
            .login();
    if (login.catalog().root(ServiceType.COMPUTE, endpoints).isEmpty()) {
      throw new ConfigException(login.catalog().missing(ServiceType.COMPUTE, endpoints));
    }
    var regions = login.catalog().candidateRegions(endpoints);
    if (endpoints.region().isEmpty() && regions.size() > 1) {
      LOG.warn(
          "The catalog has the regions {}, so each service's first endpoint is used. Set region in [Global].",
          Printable.line(String.join(", ", regions), 400));
    }
    return login;
  }

  /** Where the service's calls go. Logs in if need be. */
  public Optional<ApiRoot> endpoint(ServiceType type) {
    return tokens.current().login().catalog().root(type, endpoints);
  }

  @Override
  public ServiceApi api(ServiceType type) {
    return requireNonNull(apis.get(type));
  }

  @Override
  public String projectId() {
    return tokens.last().orElseGet(tokens::current).login().projectId();
  }

  @Override
  public String region() {
    return region;
  }

  @Override
  public Instant now() {
    return tokens
        .last()
        .flatMap(token -> token.keystoneTime(time.elapsed()))
        .orElseGet(time::instant);
  }

  Tokens tokens() {
    return tokens;
  }

  private static void refuseIfPaused(Mode mode) {
    if (mode == Mode.PAUSED) {
      var problem =
          new Problem(
              Reason.PAUSED,
              "The mode is paused, so nothing was written to the cloud.",
              "Set mode in [Global] to repair to resume.");
      throw new OpenStackException(problem, Outcome.REFUSED, 0, "");
    }
  }
}
