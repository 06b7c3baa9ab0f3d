package occm.e2e.lab;

import java.util.List;

/** The router's routes to the Nodes' pods. */
public final class PodRoutes {
  private PodRoutes() {}

  /** Runs the controller until these Nodes are initialised and have their routes. */
  public static void ensure(Lab lab, List<String> nodes) {
    if (!nodes.stream().allMatch(node -> exist(lab, node))) {
      try (var controller = lab.controller(_ -> {}).start()) {
        controller
            .process()
            .awaitThat(
                "the Nodes have routes", () -> nodes.stream().allMatch(node -> exist(lab, node)));
      }
    }
  }

  static boolean exist(Lab lab, String node) {
    return lab.kube().nodes().withName(node).require().getStatus().getConditions().stream()
        .anyMatch(
            condition ->
                condition.getType().equals("NetworkUnavailable")
                    && condition.getStatus().equals("False"));
  }
}
