package occm.core.kube;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import occm.core.kubeconfig.CachedCredentials;
import occm.core.kubeconfig.ClientConfig;
import occm.core.kubeconfig.ClientConfig.User;
import occm.core.safety.WriteGuard;
import occm.core.time.Timekeeper;
import occm.core.time.TokenBucket;
import org.jspecify.annotations.Nullable;

/** Makes clients for one API server. They share connections, and each has its own rate limit. */
public final class KubeConnection {
  /** The most requests a second, and how many may be sent at once after a quiet time. */
  public record Rate(double perSecond, int burst) {}

  private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(30);

  private final ClientConfig config;
  private final String userAgent;
  private final Rate rate;
  private final Timekeeper time;
  private final RequestMetrics metrics;
  private final ServerAddresses addresses;
  private final Connector own;
  private final Map<String, User> accounts = new HashMap<>();
  private @Nullable Connector anonymous;

  public KubeConnection(
      ClientConfig config, String userAgent, Rate rate, Timekeeper time, MeterRegistry registry) {
    this.config = config;
    this.userAgent = userAgent;
    this.rate = rate;
    this.time = time;
    this.metrics = new RequestMetrics(registry);
    this.addresses = new ServerAddresses(config.server());
    this.own = new Connector(config.server(), config.user().certificate());
  }

  /**
   * A client with the process's identity and no write guard, for reads and for writes that a
   * standby may make too.
   */
  public KubeClient client() {
    return client(() -> {});
  }

  /**
   * A client with the process's identity. The guard is checked before each write, after any wait
   * for the rate limit.
   */
  public KubeClient client(WriteGuard guard) {
    return limited(own, config.user(), guard, REQUEST_TIMEOUT);
  }

  /** A client with the process's identity, whose requests fail after {@code timeout}. */
  public KubeClient clientWithTimeout(Duration timeout) {
    return limited(own, config.user(), () -> {}, timeout);
  }

  /**
   * A client that acts as a ServiceAccount of kube-system, which is created at first use if it is
   * missing.
   */
  public synchronized KubeClient clientAs(String serviceAccount, WriteGuard guard) {
    if (anonymous == null) {
      // The API server prefers a client certificate to a token, so these connections must not
      // present one.
      anonymous = new Connector(config.server(), Optional::empty);
    }
    var account =
        accounts.computeIfAbsent(
            serviceAccount,
            name -> User.of(new CachedCredentials(new ServiceAccountToken(client(), name), time)));
    return limited(anonymous, account, guard, REQUEST_TIMEOUT);
  }

  private KubeClient limited(Connector connector, User user, WriteGuard guard, Duration timeout) {
    var bucket = new TokenBucket(rate.perSecond(), rate.burst(), time);
    var sender =
        new RequestSender(connector, addresses, user, userAgent, bucket, guard, time, metrics);
    return new KubeClient(config.server().url(), sender, timeout);
  }
}
