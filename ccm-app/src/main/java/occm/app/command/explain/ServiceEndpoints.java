package occm.app.command.explain;

import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.Optional;
import occm.core.kube.KubeProblems;
import occm.core.model.Service;
import occm.core.model.ServiceName;
import occm.core.problem.Problem;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** How many endpoints a Service has. Nodes are members even if there is no pod behind them. */
record ServiceEndpoints(int listed, int ready) {

  /** Throws a ProblemException, as when the account may not list EndpointSlices. */
  static ServiceEndpoints read(KubernetesClient client, ServiceName name) {
    var path =
        "/apis/discovery.k8s.io/v1/namespaces/%s/endpointslices?labelSelector=kubernetes.io%%2Fservice-name%%3D%s"
            .formatted(name.namespace(), name.name());
    var body =
        KubeProblems.call("list its EndpointSlices", () -> Optional.ofNullable(client.raw(path)))
            .orElseThrow(
                () ->
                    new ProblemException(
                        Reason.KUBERNETES_ERROR, "The API server serves no EndpointSlices.", ""));
    return of(JsonMapper.shared().readTree(body));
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
