package occm.core.service;

import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.kube.KubeClient;
import occm.core.kube.KubeException;
import occm.core.kube.KubePath;
import occm.core.kube.KubeProblems;
import occm.core.kube.ServiceRecords;
import occm.core.model.Condition;
import occm.core.model.Ingress;
import occm.core.model.Service;
import occm.core.model.ServiceName;
import occm.core.problem.ProblemException;
import occm.core.safety.WriteGuard;
import occm.core.time.Timekeeper;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * Writes strategic merge patches, within the rights of upstream's role.
 *
 * @param controller reads, and patches {@code services/status}
 * @param provider patches annotations, which Kubernetes' own role for the controller may not
 */
public record KubeServiceWriter(
    KubeClient controller, KubeClient provider, WriteGuard guard, Timekeeper time)
    implements ServiceWriter {
  @Override
  public Optional<Service> readFresh(ServiceName name) {
    // The role has "list" but no "get".
    var path = KubePath.of("", name.namespace(), "services").onlyNamed(name.name());
    return KubeProblems.call("read Service " + name, () -> controller.list(path)).stream()
        .map(ServiceRecords::from)
        .findFirst();
  }

  @Override
  public Service addFinalizer(Service service) {
    return patchStatus(service, Map.of("finalizers", List.of(Service.FINALIZER)), Map.of());
  }

  @Override
  public void removeFinalizer(Service service) {
    patchStatus(
        service,
        Map.of("$deleteFromPrimitiveList/finalizers", List.of(Service.FINALIZER)),
        Map.of("status", statusPatch(service, service.ingress(), Optional.empty())));
  }

  @Override
  public Service annotate(Service service, Map<String, String> annotations) {
    var values = JsonNodeFactory.instance.objectNode();
    annotations.forEach((key, value) -> values.put(key, value.isEmpty() ? null : value));
    return patch(provider, "", service, Map.of("annotations", values), Map.of());
  }

  @Override
  public Service setStatus(Service service, List<Ingress> ingress, Optional<Condition> condition) {
    return patchStatus(
        service, Map.of(), Map.of("status", statusPatch(service, ingress, condition)));
  }

  private Map<String, Object> statusPatch(
      Service service, List<Ingress> ingress, Optional<Condition> condition) {
    var status = new HashMap<String, Object>();
    if (!ingress.equals(service.ingress())) {
      status.put(
          "loadBalancer",
          Map.of("ingress", ingress.stream().map(KubeServiceWriter::fields).toList()));
    }
    if (!condition.equals(service.condition())) {
      var entry =
          new HashMap<>(
              condition
                  .map(wanted -> fields(wanted, service.condition()))
                  .orElse(Map.of("$patch", "delete")));
      entry.put("type", Service.READY_CONDITION);
      status.put("conditions", List.of(entry));
    }
    return status;
  }

  private static Map<String, String> fields(Ingress entry) {
    var fields =
        new HashMap<>(
            Map.of("ip", entry.ip(), "hostname", entry.hostname(), "ipMode", entry.ipMode()));
    fields.values().removeIf(String::isEmpty);
    return fields;
  }

  private Map<String, String> fields(Condition wanted, Optional<Condition> before) {
    var fields =
        new HashMap<>(
            Map.of(
                "status", wanted.status(), "reason", wanted.reason(), "message", wanted.message()));
    if (before.filter(old -> old.status().equals(wanted.status())).isEmpty()) {
      fields.put("lastTransitionTime", time.instant().truncatedTo(ChronoUnit.SECONDS).toString());
    }
    return fields;
  }

  private Service patchStatus(
      Service service, Map<String, Object> metadata, Map<String, Object> rest) {
    return patch(controller, "status", service, metadata, rest);
  }

  private Service patch(
      KubeClient client,
      String subresource,
      Service service,
      Map<String, Object> metadata,
      Map<String, Object> rest) {
    var guarded = new HashMap<>(metadata);
    guarded.put("resourceVersion", service.resourceVersion());
    var body = new HashMap<>(rest);
    body.put("metadata", guarded);
    var target =
        KubePath.of("", service.name().namespace(), "services").child(service.name().name());
    guard.check();
    try {
      return ServiceRecords.from(
          client.patch(
              subresource.isEmpty() ? target : target.child(subresource),
              KubeClient.Patch.STRATEGIC,
              body));
    } catch (KubeException failure) {
      if (failure.code() == 404 || failure.code() == 409) {
        throw new StaleServiceException(service.name());
      }
      throw new ProblemException(KubeProblems.of("write Service " + service.name(), failure));
    }
  }
}
