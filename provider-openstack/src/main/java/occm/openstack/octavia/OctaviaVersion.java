package occm.openstack.octavia;

import java.util.Comparator;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import tools.jackson.databind.JsonNode;

/** The newest version of Octavia's API that an endpoint offers: 2 and a minor number. */
public record OctaviaVersion(int minor) {
  /** Throws rather than guess, since a low guess would silently drop source ranges and tags. */
  static OctaviaVersion newestIn(JsonNode document) {
    return document
        .path("versions")
        .valueStream()
        .map(version -> version.path("id").asString(""))
        .filter(id -> id.matches("v2\\.\\d{1,4}"))
        .map(id -> new OctaviaVersion(Integer.parseInt(id.substring("v2.".length()))))
        .max(Comparator.comparingInt(OctaviaVersion::minor))
        .orElseThrow(
            () ->
                new ProblemException(
                    Reason.OCTAVIA_VERSION_UNKNOWN,
                    "The load-balancer endpoint lists no version 2 of Octavia's API, so nothing was changed.",
                    "Check that its catalog entry points at Octavia."));
  }

  @Override
  public String toString() {
    return "2." + minor;
  }
}
