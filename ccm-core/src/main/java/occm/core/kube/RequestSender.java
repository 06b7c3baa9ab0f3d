package occm.core.kube;

import static java.util.Objects.requireNonNullElse;

import java.io.Closeable;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import occm.core.kubeconfig.ClientConfig.User;
import occm.core.kubeconfig.Credentials;
import occm.core.problem.ProblemException;
import occm.core.safety.WriteGuard;
import occm.core.time.Timekeeper;
import occm.core.time.TokenBucket;

/**
 * Sends one client's requests, on the caller's thread. It repeats only those that the API server
 * cannot have acted on, and checks the write guard before each try.
 */
record RequestSender(
    Connector connector,
    ServerAddresses addresses,
    User user,
    String userAgent,
    TokenBucket bucket,
    WriteGuard guard,
    Timekeeper time,
    RequestMetrics metrics) {
  private static final int MOST_RETRIES = 10;

  /** Throws a {@link KubeException} if no answer comes. */
  <T> HttpResponse<T> send(KubeRequest request, BodyHandler<T> reader) {
    var patience = request.timeout();
    try {
      for (int retries = 0; ; retries++) {
        var response = sendToAnyAddress(request, reader);
        if (response.statusCode() == 401) {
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
    } catch (InterruptedException _) {
      throw ProblemException.stopping();
    }
  }

  private <T> HttpResponse<T> sendToAnyAddress(KubeRequest request, BodyHandler<T> reader)
      throws InterruptedException {
    for (int tries = 1; ; tries++) {
      var address = addresses.current();
      try {
        return sendOnce(request, address, reader);
      } catch (KubeException failure) {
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
      KubeRequest request, Optional<String> address, BodyHandler<T> reader)
      throws InterruptedException {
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
    var answer = http.sendAsync(prepared(request, credentials, address), reader);
    try {
      // The client's own timeout stops counting once the headers have come.
      var response = answer.get(request.timeout().toMillis(), TimeUnit.MILLISECONDS);
      code = String.valueOf(response.statusCode());
      return response;
    } catch (ExecutionException failure) {
      throw new KubeException(requireNonNullElse(failure.getCause(), failure));
    } catch (TimeoutException late) {
      throw new KubeException(late);
    } finally {
      if (!answer.isDone()) {
        // This closes the connection.
        answer.cancel(true);
      }
      metrics.ended(request, code, time.elapsed().minus(start));
    }
  }

  private HttpRequest prepared(
      KubeRequest request, Credentials credentials, Optional<String> address) {
    var url = request.uri();
    var prepared =
        HttpRequest.newBuilder(url)
            .header("User-Agent", userAgent)
            .header("Accept", "application/json");
    if (!request.body().isEmpty()) {
      prepared
          .header("Content-Type", request.contentType())
          .method(request.method(), BodyPublishers.ofString(request.body()));
    }
    credentials.authorization().ifPresent(value -> prepared.header("Authorization", value));
    connector
        .proxyAuthorization()
        .ifPresent(value -> prepared.header("Proxy-Authorization", value));
    user.impersonation()
        .forEach((name, values) -> values.forEach(value -> prepared.header(name, value)));
    address.ifPresent(
        dialled -> {
          prepared.uri(
              URI.create(
                  url.toString()
                      .replaceFirst(Pattern.quote("://" + url.getHost()), "://" + dialled)));
          // The JDK allows this header because Main says so.
          prepared.header("Host", url.getAuthority());
        });
    return prepared.build();
  }

  /** The API server answers so when it sheds load or is shutting down, and has done nothing. */
  private static Optional<Duration> retryAfter(HttpResponse<?> response) {
    return response.statusCode() == 429 || response.statusCode() == 503
        ? response
            .headers()
            .firstValue("Retry-After")
            .filter(seconds -> seconds.matches("\\d{1,9}"))
            .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
        : Optional.empty();
  }

  /** Closes a streamed body. */
  static void discard(HttpResponse<?> response) {
    if (response.body() instanceof Closeable body) {
      try {
        body.close();
      } catch (IOException failure) {
        throw new KubeException(failure);
      }
    }
  }
}
