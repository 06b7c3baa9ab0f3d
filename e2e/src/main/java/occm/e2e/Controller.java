package occm.e2e;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.nio.file.Path;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * A running controller.
 *
 * @param process for its log, its exit code and signals
 * @param cloudConf the file that it reads, which a test may rewrite
 * @param port its secure port, on loopback
 */
public record Controller(Program process, Path cloudConf, int port) implements AutoCloseable {
  /** A response from the secure port. */
  public record Answer(int status, String body) {}

  /** Waits until the DaemonSet's readiness probe would pass. */
  public Controller awaitReady() {
    process.awaitThat("the controller is ready", () -> answers("/healthz?ready"));
    return this;
  }

  /** Whether a probe of this path would pass. */
  public boolean answers(String path) {
    try {
      return get(path).status() == 200;
    } catch (CompletionException _) {
      return false;
    }
  }

  public Answer get(String path) {
    return send(path, _ -> {});
  }

  public Answer get(String path, String bearerToken) {
    return send(path, request -> request.header("Authorization", "Bearer " + bearerToken));
  }

  public Answer put(String path, String bearerToken, String body) {
    return send(
        path,
        request ->
            request.header("Authorization", "Bearer " + bearerToken).put("text/plain", body));
  }

  private Answer send(String path, Consumer<HttpRequest.Builder> details) {
    // Like the kubelet, trusts the self-signed certificate.
    var trusting =
        new ConfigBuilder(Config.empty())
            .withTrustCerts(true)
            .withRequestRetryBackoffLimit(0)
            .build();
    try (var http = new JdkHttpClientFactory().newBuilder(trusting).build()) {
      var request =
          http.newHttpRequestBuilder()
              .uri("https://" + Loopback.HOST + ":" + port + path)
              .timeout(30, TimeUnit.SECONDS);
      details.accept(request);
      HttpResponse<String> response = http.sendAsync(request.build(), String.class).join();
      return new Answer(response.code(), response.body());
    }
  }

  @Override
  public void close() {
    process.close();
  }
}
