package occm.core.kube;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/**
 * Reads a paged list one item at a time. fabric8 would hold a page three times over, and a page of
 * Services with large annotations has 50 MB.
 */
final class ListReader {
  private static final int PAGE_SIZE = 200;
  // The API server's own limit for a request.
  private static final Duration PAGE_TIMEOUT = Duration.ofMinutes(1);
  private static final int LONGEST_REFUSAL = 64 * 1024;

  private ListReader() {}

  /** Returns the list's resourceVersion, or throws a {@link KubernetesClientException}. */
  static String read(KubernetesClient client, String url, Consumer<JsonNode> items) {
    var next = "";
    while (true) {
      var query =
          "limit="
              + PAGE_SIZE
              + (next.isEmpty()
                  ? ""
                  : "&continue=" + URLEncoder.encode(next, StandardCharsets.UTF_8));
      var metadata = readPage(client, url + query, items);
      next = metadata.path("continue").asString("");
      if (next.isEmpty()) {
        return metadata.path("resourceVersion").asString("");
      }
    }
  }

  private static JsonNode readPage(KubernetesClient client, String url, Consumer<JsonNode> items) {
    var http = client.getHttpClient();
    var request =
        http.newHttpRequestBuilder()
            .uri(url)
            .header("Accept", "application/json")
            .timeout(PAGE_TIMEOUT.toSeconds(), TimeUnit.SECONDS)
            .build();
    try {
      var response = http.sendAsync(request, InputStream.class).join();
      try (var body = response.body()) {
        if (response.code() != 200) {
          throw KubeProblems.refusal(response.code(), body.readNBytes(LONGEST_REFUSAL));
        }
        return parse(body, items);
      }
    } catch (CompletionException | IOException | JacksonIOException failure) {
      throw new KubernetesClientException("No answer", failure);
    } catch (JacksonException _) {
      throw notAList();
    }
  }

  private static JsonNode parse(InputStream body, Consumer<JsonNode> items) {
    var values =
        JsonMapper.shared().reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    JsonNode metadata = MissingNode.getInstance();
    boolean hasItems = false;
    try (var page = values.createParser(body)) {
      page.nextToken();
      for (String field; (field = page.nextName()) != null; ) {
        hasItems |= field.equals("items");
        if (page.nextToken() == JsonToken.START_ARRAY && field.equals("items")) {
          while (page.nextToken() != JsonToken.END_ARRAY) {
            items.accept(values.readTree(page));
          }
        } else if (field.equals("metadata")) {
          metadata = values.readTree(page);
        } else {
          page.skipChildren();
        }
      }
      // Reading to the end keeps the connection open for the next request.
      page.nextToken();
    }
    if (!hasItems) {
      // Taken for an empty list, a gateway's own JSON would make every object look deleted.
      throw notAList();
    }
    return metadata;
  }

  private static KubernetesClientException notAList() {
    return new KubernetesClientException("the answer is not a list");
  }
}
