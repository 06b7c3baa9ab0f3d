package occm.e2e.lab;

import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.LoadBalancerIngress;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.ServiceResource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import occm.e2e.Polling;
import tools.jackson.databind.JsonNode;

/** A Service in the lab, whose condition can be told from the one that it had before an edit. */
public final class LabService {
  public static final String PREFIX = "loadbalancer.openstack.org/";

  private static final String OUTDATED = "The Service was edited after this was written.";
  private static final Duration LONGEST_WORK = Duration.ofMinutes(6);

  /** Longer than a drift check and a few retries, which may clear a reason. */
  private static final Duration LONGEST_OTHER_REASON = Duration.ofSeconds(60);

  private final Lab lab;
  private final ServiceResource<Service> resource;
  private final String name;

  public LabService(Lab lab, Service service) {
    this.lab = lab;
    var metadata = lab.kube().resource(service).create().getMetadata();
    resource =
        lab.kube().services().inNamespace(metadata.getNamespace()).withName(metadata.getName());
    name = metadata.getNamespace() + "/" + metadata.getName();
  }

  public Service get() {
    return resource.require();
  }

  /**
   * A Service has no generation. So the condition's message is first marked, and the edit is stored
   * only if nothing was written in between. The controller's next verdict removes the mark.
   */
  public void edit(Consumer<Service> change) {
    Polling.await(name + " is edited")
        .ignoreExceptionsMatching(
            e -> e instanceof KubernetesClientException refused && refused.getCode() == 409)
        .untilAsserted(
            () -> {
              var stored = get();
              var edited = new ServiceBuilder(stored).build();
              change.accept(edited);
              if (!edited.equals(stored)) {
                stored
                    .getStatus()
                    .getConditions()
                    .forEach(condition -> condition.setMessage(OUTDATED));
                var marked = lab.kube().resource(stored).updateStatus();
                edited.getMetadata().setResourceVersion(marked.getMetadata().getResourceVersion());
                lab.kube().resource(edited).update();
              }
            });
  }

  /** Takes {@code key=value}, or {@code key-} to remove one, without the prefix. */
  public void annotate(String... changes) {
    edit(service -> annotate(service, changes));
  }

  public static void annotate(Service service, String... changes) {
    var annotations = service.getMetadata().getAnnotations();
    for (var change : changes) {
      var parts = change.split("=", 2);
      if (parts.length == 2) {
        annotations.put(PREFIX + parts[0], parts[1]);
      } else {
        annotations.remove(PREFIX + change.replaceFirst("-$", ""));
      }
    }
  }

  /** The controller's verdict on the Service as it is now, if it has given one. */
  public Optional<Condition> condition() {
    return get().getStatus().getConditions().stream()
        .filter(condition -> condition.getType().equals(PREFIX + "Ready"))
        .filter(condition -> !condition.getMessage().equals(OUTDATED))
        .findFirst();
  }

  public static boolean isReady(Condition condition) {
    return condition.getStatus().equals("True");
  }

  public void awaitReady() {
    await("is Ready", LabService::isReady);
  }

  /** Waits until it is not Ready for this reason, and returns the message. */
  public String awaitReason(String reason) {
    return await(
            "has the reason " + reason,
            condition ->
                condition.getStatus().equals("False") && condition.getReason().equals(reason))
        .getMessage();
  }

  /** Fails early if the controller stays with another verdict. */
  public Condition await(String what, Predicate<Condition> wanted) {
    var start = Instant.now();
    var lastWorking = new AtomicReference<>(start);
    var last =
        Polling.await(name + " " + what)
            .pollInterval(Duration.ofMillis(300))
            .forever()
            .until(
                this::condition,
                found -> {
                  var now = Instant.now();
                  if (found.stream()
                      .allMatch(condition -> condition.getReason().equals("Provisioning"))) {
                    lastWorking.set(now);
                  }
                  return found.filter(wanted).isPresent()
                      || now.isAfter(start.plus(LONGEST_WORK))
                      || now.minus(LONGEST_OTHER_REASON).isAfter(lastWorking.get());
                });
    return last.filter(wanted)
        .orElseThrow(() -> new AssertionError("Waited until it " + what + ": " + this));
  }

  public List<LoadBalancerIngress> ingress() {
    return get().getStatus().getLoadBalancer().getIngress();
  }

  /** A TCP call to its first address. */
  public Call call(int port) {
    return Call.to(ingress().getFirst().getIp(), port);
  }

  public String loadBalancerId() {
    return get().getMetadata().getAnnotations().getOrDefault(PREFIX + "load-balancer-id", "none");
  }

  /** The pools of its load balancer, with those of the Services that share it. */
  public List<JsonNode> pools() {
    return lab.cloud().octavia("pools", loadBalancerId());
  }

  public List<JsonNode> members() {
    return pools().stream()
        .flatMap(
            pool ->
                lab
                    .cloud()
                    .octavia("pools/" + pool.path("id").asString() + "/members", "")
                    .stream())
        .toList();
  }

  public List<JsonNode> monitors() {
    return pools().stream()
        .flatMap(pool -> lab.cloud().octavia("healthmonitors", pool.path("id").asString()).stream())
        .toList();
  }

  /** Returns at once. */
  public void delete() {
    resource.delete();
  }

  public void awaitGone() {
    Polling.await(name + " is gone").atMost(LONGEST_WORK).until(() -> resource.get() == null);
  }

  @Override
  public String toString() {
    return "%s on load balancer %s, %s"
        .formatted(
            name,
            loadBalancerId(),
            condition()
                .map(
                    found ->
                        "%s (%s): %s"
                            .formatted(found.getStatus(), found.getReason(), found.getMessage()))
                .orElse("with no verdict"));
  }
}
