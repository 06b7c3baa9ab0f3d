package occm.octavia.region;

import java.util.Optional;
import java.util.stream.Stream;
import occm.core.model.Service;
import occm.octavia.model.StateAnnotation;

/**
 * A stored format: the value of {@code bound-region}.
 *
 * @param name empty if [Global] named no region when this was saved
 * @param leaving present once a move has begun; the ID of the load balancer that is being left
 */
public record SavedRegion(String name, Optional<String> leaving) {
  static final String ANNOTATION = StateAnnotation.BOUND_REGION.annotation();
  private static final String LEAVING = ",leaving=";

  static SavedRegion in(String name) {
    return new SavedRegion(name, Optional.empty());
  }

  /** Empty too if it was saved for another object, as in a copied manifest. */
  static Optional<SavedRegion> on(Service service) {
    var signature = service.uid() + "/";
    return Optional.ofNullable(service.annotations().get(ANNOTATION))
        .filter(text -> text.startsWith(signature))
        .map(text -> text.substring(signature.length()).split(LEAVING, 2))
        .map(parts -> new SavedRegion(parts[0], Stream.of(parts).skip(1).findFirst()));
  }

  String textFor(Service service) {
    return service.uid() + "/" + name + leaving.map(id -> LEAVING + id).orElse("");
  }
}
