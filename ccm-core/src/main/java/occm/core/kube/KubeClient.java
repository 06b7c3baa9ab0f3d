package occm.core.kube;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads and writes the API's objects as JSON, under one identity and rate limit. A call that fails
 * throws a {@link KubeException}.
 */
public final class KubeClient {
  /** How the API server is to read a patch. */
  public enum Patch {
    JSON("application/json-patch+json"),
    MERGE("application/merge-patch+json"),
    STRATEGIC("application/strategic-merge-patch+json");

    private final String contentType;

    Patch(String contentType) {
      this.contentType = contentType;
    }
  }

  private static final String JSON = "application/json";
  private static final int LONGEST_REFUSAL = 64 * 1024;

  private final URI server;
  private final RequestSender sender;
  private final Duration timeout;

  KubeClient(URI server, RequestSender sender, Duration timeout) {
    this.server = server;
    this.sender = sender;
    this.timeout = timeout;
  }

  public URI server() {
    return server;
  }

  public JsonNode get(KubePath path) {
    return exchange(reading(path, timeout));
  }

  /** Empty if the API server answers 404. */
  public Optional<JsonNode> find(KubePath path) {
    try {
      return Optional.of(get(path));
    } catch (KubeException failure) {
      if (failure.code() == 404) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  /** For a short list. An answer that is no list fails, so that nothing looks deleted. */
  public List<JsonNode> list(KubePath collection) {
    var items = new ArrayList<JsonNode>();
    ListReader.read(this, collection, items::add);
    return items;
  }

  public JsonNode create(KubePath collection, Object object) {
    return write("POST", collection, JSON, object);
  }

  public JsonNode update(KubePath path, Object object) {
    return write("PUT", path, JSON, object);
  }

  public JsonNode patch(KubePath path, Patch kind, Object patch) {
    return write("PATCH", path, kind.contentType, patch);
  }

  /** Fails on a later object of the same name. */
  public void delete(KubePath path, String uid) {
    write("DELETE", path, JSON, Map.of("preconditions", Map.of("uid", uid)));
  }

  /** Hands over a long answer as it arrives. A body that outlasts the deadline is cut off. */
  <T> T read(KubePath path, Duration deadline, Function<InputStream, T> reader) {
    var response = sender.send(reading(path, deadline), BodyHandlers.ofInputStream());
    var done =
        new CompletableFuture<Boolean>().orTimeout(deadline.toMillis(), TimeUnit.MILLISECONDS);
    var _ = done.whenComplete((_, _) -> RequestSender.discard(response));
    try {
      if (response.statusCode() != 200) {
        throw KubeException.refusal(
            response.statusCode(), response.body().readNBytes(LONGEST_REFUSAL));
      }
      return reader.apply(response.body());
    } catch (IOException | JacksonIOException failure) {
      throw new KubeException(done.isDone() ? new TimeoutException() : failure);
    } finally {
      done.complete(true);
    }
  }

  LineStream watch(KubePath path, Duration lifetime) {
    return sender
        .send(reading(path, lifetime), answer -> new LineStream(answer.statusCode(), lifetime))
        .body();
  }

  private KubeRequest reading(KubePath path, Duration deadline) {
    return new KubeRequest("GET", URI.create(server + path.text()), JSON, "", deadline);
  }

  private JsonNode write(String method, KubePath path, String contentType, Object body) {
    return exchange(
        new KubeRequest(
            method,
            URI.create(server + path.text()),
            contentType,
            JsonMapper.shared().writeValueAsString(body),
            timeout));
  }

  private JsonNode exchange(KubeRequest request) {
    var response = sender.send(request, BodyHandlers.ofByteArray());
    if (response.statusCode() / 100 != 2) {
      throw KubeException.refusal(response.statusCode(), response.body());
    }
    try {
      if (JsonMapper.shared().readTree(response.body()) instanceof ObjectNode object) {
        return object;
      }
    } catch (JacksonException _) {
      // The parser's message would quote the answer, which may hold a token.
    }
    throw new KubeException(new IOException("the answer is not an object in JSON"));
  }
}
