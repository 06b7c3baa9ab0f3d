package occm.app.command.explain;

import java.util.Optional;
import occm.core.kube.KubeClient;
import occm.core.kube.KubePath;
import occm.core.kube.KubeProblems;
import occm.core.model.Service;
import occm.core.model.ServiceName;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import tools.jackson.databind.JsonNode;

/** How many endpoints a Service has. Nodes are members even if there is no pod behind them. */
record ServiceEndpoints(int listed, int ready) {

  /** Throws a ProblemException, as when the account may not list EndpointSlices. */
  static ServiceEndpoints read(KubeClient client, ServiceName name) {
    var path =
        KubePath.of("discovery.k8s.io", name.namespace(), "endpointslices")
            .with("labelSelector", "kubernetes.io/service-name=" + name.name());
    return of(KubeProblems.call("list its EndpointSlices", () -> client.get(path)));
  }

  /** An endpoint that does not say whether it is ready counts as ready, as the API defines. */
  static ServiceEndpoints of(JsonNode list) {
    var all =
        list.path("items")
            .valueStream()
            .flatMap(slice -> slice.path("endpoints").valueStream())
            .toList();
    return new ServiceEndpoints(
        all.size(),
        (int) all.stream().filter(one -> one.at("/conditions/ready").booleanValue(true)).count());
  }

  Optional<Problem> problem(Service service) {
    if (ready > 0) {
      return Optional.empty();
    }
    var fix =
        listed > 0
            ? "See why its pods are not ready, with kubectl describe pod."
            : service.spec().selector().isEmpty()
                ? "Give it a selector, or an EndpointSlice."
                : "Check that running pods of its namespace have the labels of spec.selector.";
    return Optional.of(
        new Problem(
            Reason.NO_MEMBER,
            "The Service has no %sendpoints, so the Nodes have nowhere to send its connections."
                .formatted(listed > 0 ? "ready " : ""),
            fix));
  }
}
