package occm.octavia.model.stored;

import java.util.Optional;
import java.util.stream.Stream;

/**
 * The region of an owner's load balancer.
 *
 * @param name empty if [Global] named no region when this was saved
 * @param leaving present once a move has begun; the ID of the load balancer that is being left
 */
public record SavedRegion(String name, Optional<String> leaving) {
  private static final String LEAVING = ",leaving=";

  public static SavedRegion in(String name) {
    return new SavedRegion(name, Optional.empty());
  }

  static SavedRegion parse(String text) {
    var parts = text.split(LEAVING, 2);
    return new SavedRegion(parts[0], Stream.of(parts).skip(1).findFirst());
  }

  String format() {
    return name + leaving.map(id -> LEAVING + id).orElse("");
  }
}
