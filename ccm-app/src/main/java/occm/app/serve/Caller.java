package occm.app.serve;

import java.util.List;
import java.util.Map;

/** Who makes a request, as Kubernetes names them. */
record Caller(String name, String uid, List<String> groups, Map<String, List<String>> extra) {
  static final Caller ANONYMOUS =
      new Caller("system:anonymous", "", List.of("system:unauthenticated"), Map.of());
}
