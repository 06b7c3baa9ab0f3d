package occm.e2e.demo;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Optional;

/** Fetches a page, over a new connection each time so that the load balancer chooses anew. */
record PageFetcher(URI url) {
  /** Empty if nothing answered. */
  Optional<String> fetch() throws InterruptedException {
    try (var http =
        HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build()) {
      var request = HttpRequest.newBuilder(url).timeout(Duration.ofSeconds(10)).build();
      return Optional.of(http.send(request, BodyHandlers.ofString()).body());
    } catch (IOException _) {
      return Optional.empty();
    }
  }
}
