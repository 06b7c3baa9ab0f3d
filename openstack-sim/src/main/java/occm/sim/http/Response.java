package occm.sim.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * An HTTP response, and what the transport is to do with it: wait for {@code delay}, then apply
 * {@code delivery}. Header names ignore case.
 */
@SuppressWarnings("ArrayRecordComponent") // Bodies are large and are never compared.
public record Response(
    int status, Map<String, String> headers, byte[] body, Delivery delivery, Duration delay) {
  /** How much of a response reaches the client. */
  public enum Delivery {
    WHOLE,
    /** The status, the headers and the first half of the body; then the connection closes. */
    CUT_OFF,
    /** Nothing: the connection closes. */
    DROPPED,
    /** Nothing: the connection stays open until the client gives up. */
    HUNG
  }

  public Response {
    var anyCase = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
    anyCase.putAll(headers);
    headers = Collections.unmodifiableMap(anyCase);
  }

  public Response(int status, Map<String, String> headers, byte[] body) {
    this(status, headers, body, Delivery.WHOLE, Duration.ZERO);
  }

  /** No answer at all, with status 0. */
  public static Response none(Delivery delivery) {
    return new Response(0, Map.of(), new byte[0], delivery, Duration.ZERO);
  }

  public Response delivered(Delivery how) {
    return new Response(status, headers, body, how, delay);
  }

  public Response delayedBy(Duration more) {
    return new Response(status, headers, body, delivery, delay.plus(more));
  }

  @Override
  public String toString() {
    return status + " " + delivery + " " + new String(body, UTF_8);
  }
}
