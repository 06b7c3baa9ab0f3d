package occm.core.kube;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/**
 * Reads a paged list one item at a time, since a page of Services with large annotations has 50 MB.
 */
final class ListReader {
  private static final int PAGE_SIZE = 200;
  // The API server's own limit for a request.
  private static final Duration PAGE_TIMEOUT = Duration.ofMinutes(1);

  private ListReader() {}

  /** Returns the list's resourceVersion, or throws a {@link KubeException}. */
  static String read(KubeClient client, KubePath list, Consumer<JsonNode> items) {
    var first = list.with("limit", String.valueOf(PAGE_SIZE));
    var next = "";
    while (true) {
      var metadata = readPage(client, next.isEmpty() ? first : first.with("continue", next), items);
      next = metadata.path("continue").asString("");
      if (next.isEmpty()) {
        return metadata.path("resourceVersion").asString("");
      }
    }
  }

  private static JsonNode readPage(KubeClient client, KubePath page, Consumer<JsonNode> items) {
    try {
      return client.read(page, PAGE_TIMEOUT, body -> parse(body, items));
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

  private static KubeException notAList() {
    return new KubeException(new IOException("the answer is not a list"));
  }
}
