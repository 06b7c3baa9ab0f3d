package occm.core.kube;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.StandardHttpRequest;
import io.fabric8.kubernetes.client.utils.Utils;
import java.io.Closeable;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpConnectTimeoutException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import occm.core.kubeconfig.ClientConfig.User;
import occm.core.kubeconfig.Credentials;
import occm.core.safety.WriteGuard;
import occm.core.time.Timekeeper;
import occm.core.time.TokenBucket;

/**
 * Sends one client's requests, on the caller's thread. It repeats only those that the API server
 * cannot have acted on, and checks the write guard before each try.
 *
 * @param timeout for an answer and its whole body, or for the headers of a streamed one
 */
record RequestSender(
    Connector connector,
    ServerAddresses addresses,
    User user,
    String userAgent,
    TokenBucket bucket,
    WriteGuard guard,
    Duration timeout,
    Timekeeper time,
    RequestMetrics metrics) {
  private static final int MOST_RETRIES = 10;

  /** How fabric8's client is to read the answer. */
  interface Call<T>
      extends BiFunction<HttpClient, HttpRequest, CompletableFuture<HttpResponse<T>>> {}

  <T> HttpResponse<T> send(StandardHttpRequest request, Call<T> call)
      throws ExecutionException, InterruptedException {
    var patience = timeout;
    for (int retries = 0; ; retries++) {
      var response = sendToAnyAddress(request, call);
      if (response.code() == 401) {
        user.authenticator().rejected();
      }
      var pause = retryAfter(response);
      if (pause.isEmpty() || retries == MOST_RETRIES || pause.get().compareTo(patience) > 0) {
        return response;
      }
      discard(response);
      patience = patience.minus(pause.get());
      time.sleep(pause.get());
    }
  }

  private <T> HttpResponse<T> sendToAnyAddress(StandardHttpRequest request, Call<T> call)
      throws ExecutionException, InterruptedException {
    for (int tries = 1; ; tries++) {
      var address = addresses.current();
      try {
        return sendOnce(request, address, call);
      } catch (ExecutionException failure) {
        boolean unsent =
            failure.getCause() instanceof ConnectException
                || failure.getCause() instanceof HttpConnectTimeoutException;
        if (addresses.failed(address) <= tries || !unsent) {
          throw failure;
        }
      }
    }
  }

  private <T> HttpResponse<T> sendOnce(
      StandardHttpRequest request, Optional<String> address, Call<T> call)
      throws ExecutionException, InterruptedException {
    var wait = bucket.reserve();
    time.sleep(wait);
    metrics.throttled(request, wait);
    var credentials = user.authenticator().current();
    var http = connector.current(credentials.certificate());
    if (!request.method().equals("GET")) {
      guard.check();
    }
    var start = time.elapsed();
    var code = "<error>";
    var answer = call.apply(http, prepared(request, credentials, address));
    try {
      var response = answer.orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS).get();
      code = String.valueOf(response.code());
      return response;
    } finally {
      metrics.ended(request, code, time.elapsed().minus(start));
    }
  }

  private HttpRequest prepared(
      StandardHttpRequest request, Credentials credentials, Optional<String> address) {
    var prepared = request.newBuilder().setHeader("User-Agent", userAgent);
    if (request.getTimeout() == null || request.getTimeout().isZero()) {
      prepared.timeout(timeout.toMillis(), TimeUnit.MILLISECONDS);
    }
    credentials.authorization().ifPresent(value -> prepared.setHeader("Authorization", value));
    user.impersonation()
        .forEach((name, values) -> values.forEach(value -> prepared.header(name, value)));
    address.ifPresent(
        dialled -> {
          var url = request.uri();
          prepared.uri(
              URI.create(
                  url.toString()
                      .replaceFirst(Pattern.quote("://" + url.getHost()), "://" + dialled)));
          // The JDK allows this header because jvm.options says so.
          prepared.setHeader("Host", url.getAuthority());
        });
    return prepared.build();
  }

  /** The API server answers so when it sheds load or is shutting down, and has done nothing. */
  private static Optional<Duration> retryAfter(HttpResponse<?> response) {
    return response.headers("Retry-After").stream()
        .filter(
            seconds ->
                (response.code() == 429 || response.code() == 503) && seconds.matches("\\d{1,9}"))
        .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
        .findFirst();
  }

  private static void discard(HttpResponse<?> response) {
    if (response.body() instanceof AsyncBody body) {
      body.cancel();
    } else if (response.body() instanceof Closeable body) {
      Utils.closeQuietly(body);
    }
  }
}
