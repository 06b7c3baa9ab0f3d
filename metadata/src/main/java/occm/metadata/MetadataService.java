package occm.metadata;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Nova's metadata service. It identifies a server by the request's source address, so no proxy is
 * used.
 */
final class MetadataService {
  private static final String VARIABLE = "OCCM_METADATA_URL";
  private static final String LINK_LOCAL = "http://169.254.169.254";
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  private final String address;

  MetadataService(Map<String, String> environment) {
    var moved = environment.getOrDefault(VARIABLE, "").strip();
    var base = moved.isEmpty() ? LINK_LOCAL : moved;
    address =
        base.endsWith(MetadataReader.DOCUMENT)
            ? base
            : base + (base.endsWith("/") ? "" : "/") + MetadataReader.DOCUMENT;
  }

  byte[] read() throws IOException {
    var request = request();
    var client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(CONNECT_TIMEOUT)
            .build();
    try {
      var response =
          client
              .sendAsync(
                  request,
                  BodyHandlers.limiting(BodyHandlers.ofByteArray(), MetadataReader.SIZE_LIMIT))
              .get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
      if (response.statusCode() != 200) {
        throw new IOException(address + " answered " + response.statusCode());
      }
      return response.body();
    } catch (TimeoutException _) {
      throw new IOException(address + " did not answer within " + TIMEOUT.toSeconds() + "s");
    } catch (ExecutionException failure) {
      var why =
          Optional.ofNullable(failure.getCause())
              .map(Throwable::getMessage)
              .orElse("no connection");
      throw new IOException(address + " cannot be read: " + why, failure);
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      throw new IOException("the request was abandoned at shutdown", stopped);
    } finally {
      client.shutdownNow();
    }
  }

  private HttpRequest request() throws IOException {
    try {
      return HttpRequest.newBuilder(URI.create(address)).build();
    } catch (IllegalArgumentException malformed) {
      throw new IOException(VARIABLE + " is not an address such as " + LINK_LOCAL, malformed);
    }
  }
}
