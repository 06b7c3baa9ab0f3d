package occm.octavia.service;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Optional;
import occm.core.model.Service;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.spec.LoadBalancerSpec;

/** Checks that a Service has room for the annotations that the controller will write on it. */
final class AnnotationRoom {
  private static final int API_SERVER_LIMIT = 256 << 10;
  // All but replaced, which grows with the ports, and applied-tags.
  private static final int FIXED_BYTES = 4 << 10;
  private static final int BYTES_PER_PORT = 256;

  private AnnotationRoom() {}

  static Optional<Problem> shortage(Service service, LoadBalancerSpec spec) {
    var written = new HashMap<String, String>();
    ServiceRequests.savedOn(service)
        .texts()
        .forEach((name, value) -> written.put(name.annotation(), value));
    int used = service.annotationBytes() - Service.bytesOf(written);
    var tags = spec.appliedTags().stream();
    int needed =
        FIXED_BYTES
            + BYTES_PER_PORT * spec.listeners().size()
            + tags.mapToInt(tag -> tag.getBytes(StandardCharsets.UTF_8).length + 1).sum();
    if (used + needed <= API_SERVER_LIMIT) {
      return Optional.empty();
    }
    return Optional.of(
        new Problem(
            Reason.ANNOTATIONS_TOO_LARGE,
            "The Service's annotations take %d of the %d bytes that Kubernetes allows, and the controller needs %d for its own."
                .formatted(used, API_SERVER_LIMIT, needed),
            "Remove or shorten an annotation. If the large one is kubectl's last-applied-configuration, use kubectl apply --server-side."));
  }
}
