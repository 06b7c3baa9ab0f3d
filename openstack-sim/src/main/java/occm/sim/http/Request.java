package occm.sim.http;

import java.net.URI;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** An HTTP request with an absolute URI. Header names ignore case. */
@SuppressWarnings("ArrayRecordComponent") // Bodies are large and are never compared.
public record Request(String method, URI uri, Map<String, String> headers, byte[] body) {
  public Request {
    var anyCase = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
    anyCase.putAll(headers);
    headers = Collections.unmodifiableMap(anyCase);
  }

  @Override
  public String toString() {
    return method + " " + uri;
  }
}
