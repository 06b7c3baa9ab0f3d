package occm.core.kube;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.impl.KubernetesClientImpl;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadFactory;
import occm.core.problem.ProblemException;
import occm.core.safety.WriteGuard;
import occm.core.time.Timekeeper;
import occm.core.time.TokenBucket;
import org.jspecify.annotations.Nullable;

/** Makes clients for one API server. They share connections, and each has its own rate limit. */
public final class KubeConnection {
  /** The most requests a second, and how many may be sent at once after a quiet time. */
  public record Rate(double perSecond, int burst) {}

  private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(30);

  private final Config config;
  private final Rate rate;
  private final Timekeeper time;
  private final MeterRegistry registry;
  private final KubernetesSerialization serialization = LeanSerialization.create();
  private final ThreadFactory callbacks = Thread.ofVirtual().name("kube-callback").factory();
  private final HttpClient own;
  private final Map<String, ServiceAccountToken> tokens = new HashMap<>();
  private @Nullable HttpClient anonymous;

  public KubeConnection(
      Config config, String userAgent, Rate rate, Timekeeper time, MeterRegistry registry) {
    config.setUserAgent(userAgent);
    this.config = config;
    this.rate = rate;
    this.time = time;
    this.registry = registry;
    this.own = connect(config);
  }

  /**
   * A client with the process's identity and no write guard, for reads and for writes that a
   * standby may make too.
   */
  public KubernetesClient client() {
    return client(() -> {});
  }

  /**
   * A client with the process's identity. The guard is checked before each write, after any wait
   * for the rate limit.
   */
  public KubernetesClient client(WriteGuard guard) {
    return limited(own, guard, REQUEST_TIMEOUT);
  }

  /** A client with the process's identity, whose requests fail after {@code timeout}. */
  public KubernetesClient clientWithTimeout(Duration timeout) {
    return limited(own, () -> {}, timeout);
  }

  /**
   * A client that acts as a ServiceAccount of kube-system, which is created at first use if it is
   * missing.
   */
  public synchronized KubernetesClient clientAs(String serviceAccount, WriteGuard guard) {
    if (anonymous == null) {
      // The API server prefers a client certificate to a token, so these connections must not
      // present one.
      anonymous = connect(withoutCredentials());
    }
    var token =
        tokens.computeIfAbsent(
            serviceAccount, name -> new ServiceAccountToken(client(), name, time));
    var http = anonymous.newBuilder().addOrReplaceInterceptor("service-account", token).build();
    return limited(http, guard, REQUEST_TIMEOUT);
  }

  private KubernetesClient limited(HttpClient http, WriteGuard guard, Duration timeout) {
    var settings = withoutCredentials();
    settings.setRequestTimeout(Math.toIntExact(timeout.toMillis()));
    // fabric8 must not retry: callers do, and check their write guard again first.
    settings.setRequestRetryBackoffLimit(0);
    var gate =
        new RequestInterceptor(
            new TokenBucket(rate.perSecond(), rate.burst(), time), guard, time, registry);
    var gated =
        http.newBuilder()
            .tag(settings.getRequestConfig())
            .addOrReplaceInterceptor("gate", gate)
            .build();
    return new KubernetesClientImpl(
        gated, settings, () -> task -> callbacks.newThread(task).start(), serialization);
  }

  private Config withoutCredentials() {
    var bare = Config.empty();
    bare.setMasterUrl(config.getMasterUrl());
    bare.setCaCertData(config.getCaCertData());
    bare.setCaCertFile(config.getCaCertFile());
    bare.setTrustCerts(config.isTrustCerts());
    bare.setDisableHostnameVerification(config.isDisableHostnameVerification());
    bare.setTlsServerName(config.getTlsServerName());
    bare.setHttpProxy(config.getHttpProxy());
    bare.setHttpsProxy(config.getHttpsProxy());
    bare.setUserAgent(config.getUserAgent());
    return bare;
  }

  private static HttpClient connect(Config config) {
    // With HTTP/1.1 a timeout closes the dead connection. HTTP/2 would go on using it.
    config.setHttp2Disable(true);
    try {
      return KubeTls.builder(new JdkHttpClientFactory(), config).build();
    } catch (IOException | GeneralSecurityException | RuntimeException unusable) {
      throw new ProblemException(
          "InvalidKubeconfig",
          "The certificates or the key for %s cannot be used: %s."
              .formatted(config.getMasterUrl(), KubeProblems.rootMessage(unusable)),
          "Check the certificate authority, client certificate and key of the kubeconfig.");
    }
  }
}
