package occm.openstack.api;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One request. Path segments and query values are text, which the session escapes.
 *
 * @param name the {@code request} label of the API metrics, such as {@code server_get}
 * @param path the segments below the service's versioned root
 * @param body written as JSON: records in snake case without their null fields, maps as they are
 */
public record Call(
    String name,
    Method method,
    List<String> path,
    List<Map.Entry<String, String>> query,
    Map<String, String> headers,
    @Nullable Object body) {

  public enum Method {
    GET,
    POST,
    PUT,
    DELETE
  }

  public static Call get(String name, String... path) {
    return of(name, Method.GET, path);
  }

  public static Call post(String name, String... path) {
    return of(name, Method.POST, path);
  }

  public static Call put(String name, String... path) {
    return of(name, Method.PUT, path);
  }

  public static Call delete(String name, String... path) {
    return of(name, Method.DELETE, path);
  }

  private static Call of(String name, Method method, String... path) {
    return new Call(name, method, List.of(path), List.of(), Map.of(), null);
  }

  public Call where(String key, String value) {
    return where(key, List.of(value));
  }

  /** Repeats the key, which Neutron reads as "any of". */
  public Call where(String key, Collection<String> values) {
    var longer = new ArrayList<>(query);
    values.forEach(value -> longer.add(Map.entry(key, value)));
    return new Call(name, method, path, List.copyOf(longer), headers, body);
  }

  public Call header(String key, String value) {
    var more = new LinkedHashMap<>(headers);
    more.put(key, value);
    return new Call(name, method, path, query, Map.copyOf(more), body);
  }

  /** Sends {@code {"envelope": content}}. */
  public Call sending(String envelope, Object content) {
    return new Call(name, method, path, query, headers, Map.of(envelope, content));
  }
}
