package occm.sim.rest;

import static occm.sim.rest.Json.object;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** One page of a list. A full page has a marker for a next one, even if that turns out empty. */
public record Page<T>(List<T> rows, int limit, String nextMarker) {
  public static <T> Page<T> of(
      Collection<T> all,
      Function<T, String> id,
      Predicate<? super T> filter,
      Query query,
      int most,
      Function<String, ApiError> unknownMarker) {
    int limit = limit(query.last("limit"), most);
    var marker = query.last("marker");
    boolean started = marker.isEmpty();
    var rows = new ArrayList<T>();
    for (var row : all) {
      if (!started) {
        started = id.apply(row).equals(marker);
      } else if (filter.test(row)) {
        rows.add(row);
        if (rows.size() == limit) {
          return new Page<>(rows, limit, id.apply(row));
        }
      }
    }
    if (!started) {
      throw unknownMarker.apply(marker);
    }
    return new Page<>(rows, limit, "");
  }

  private static int limit(String asked, int most) {
    if (!asked.matches("\\d{0,9}")) {
      throw new ApiError(
          400, "BadRequest", "Limit must be an integer 0 or greater and not '" + asked + "'");
    }
    int limit = asked.isEmpty() ? 0 : Integer.parseInt(asked);
    return limit == 0 ? most : Math.min(limit, most);
  }

  /** The link to the next page, if this one is full. It carries {@code kept}. */
  public Stream<ObjectNode> next(String url, Query kept) {
    return nextMarker.isEmpty()
        ? Stream.of()
        : Stream.of(link("next", url, kept.with("marker", nextMarker)));
  }

  /** Real services send this link too, so a client must choose by {@code rel}. */
  public Stream<ObjectNode> previous(String url, Query kept, String firstId) {
    return Stream.of(
        link("previous", url, kept.with("marker", firstId).with("page_reverse", "True")));
  }

  private ObjectNode link(String relation, String url, Query query) {
    return object(
        "rel", relation, "href", url + "?" + query.with("limit", String.valueOf(limit)).encoded());
  }
}
