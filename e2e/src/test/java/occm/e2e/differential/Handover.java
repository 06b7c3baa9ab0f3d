package occm.e2e.differential;

import static java.util.stream.Collectors.toMap;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.e2e.Controller;
import occm.e2e.Inventory;
import occm.e2e.Launch;
import occm.e2e.Polling;
import occm.e2e.Rights;
import occm.e2e.Testbed;
import occm.sim.Call;
import org.awaitility.core.ConditionFactory;
import tools.jackson.databind.JsonNode;

/** One controller builds the load balancers; the other inherits them, and deletes them. */
final class Handover {
  /** Upstream serves such a Service alike, and says nothing. The resources are still compared. */
  private static final String SERVED_BUT_NOT_READY =
      "NoMembers|SubnetsNotRouted|LoadBalancerLocalWithoutMonitor|.*(Ignored|Left)";

  final RandomEnvironment environment;
  final List<ServiceCase> cases;
  final Map<String, ServiceResources> built = new HashMap<>();
  final Map<String, String> creatorRefusals = new HashMap<>();
  final Map<String, String> successorRefusals = new HashMap<>();
  final List<Call> successorWrites = new ArrayList<>();
  final Set<String> republished = new HashSet<>();
  final List<JsonNode> leftovers = new ArrayList<>();

  private final Testbed bed;
  private final KubernetesClient kube;
  private final Path upstream;

  Handover(Testbed bed, Path upstream, long seed, int environmentNumber, int services) {
    this.bed = bed;
    this.kube = bed.kube();
    this.upstream = upstream;
    var choices = new RandomChoices(new SplittableRandom(seed * 1000 + environmentNumber));
    environment = new RandomEnvironment(environmentNumber, choices);
    cases = new ServiceCases(environment, choices).draw(services);
  }

  Handover run(boolean upstreamFirst) {
    try (var cloud = environment.cloud.listen()) {
      environment.nodes.forEach(node -> kube.resource(node).create());
      try (var creator = start(upstreamFirst)) {
        build(creator, upstreamFirst);
      }
      var before = statuses();
      kube.v1().events().delete();
      cloud.calls().clear();
      try (var successor = start(!upstreamFirst)) {
        awaitServedOrRefused(successor, !upstreamFirst, 1);
        successorWrites.addAll(cloud.calls().writes());
        var inherited = Inventory.of(cloud);
        services()
            .forEach(
                service ->
                    built
                        .get(service.getMetadata().getName())
                        .ids
                        .addAll(new ServiceResources(service, inherited).ids));
        successorRefusals.putAll(refusals(!upstreamFirst));
        statuses()
            .forEach(
                (name, status) -> {
                  if (!status.equals(before.get(name))) {
                    republished.add(name);
                  }
                });
        // Upstream can destroy a shared load balancer under a guest that leaves with its owner.
        delete(serviceCase -> serviceCase.host().isPresent());
        delete(_ -> true);
      }
      var left = Inventory.of(cloud);
      Stream.of(left.loadBalancers(), left.floatingIps(), left.securityGroups())
          .forEach(leftovers::addAll);
    } finally {
      bed.cluster().clear();
    }
    return this;
  }

  /** Leaves only the Services that were served, since the others are tried again and again. */
  private void build(Controller creator, boolean isUpstream) {
    cases.stream()
        .filter(each -> each.host().isEmpty())
        .forEach(each -> kube.resource(each.service()).create());
    // Upstream's own annotations make it look at each new Service twice.
    awaitServedOrRefused(creator, isUpstream, 2);
    for (var guest : cases) {
      guest.host().ifPresent(host -> join(guest, host));
    }
    awaitServedOrRefused(creator, isUpstream, 2);
    var cloud = Inventory.of(environment.cloud);
    services()
        .forEach(
            service ->
                built.put(service.getMetadata().getName(), new ServiceResources(service, cloud)));
    creatorRefusals.putAll(refusals(isUpstream));
    delete(serviceCase -> !built.get(serviceCase.name()).isServed());
  }

  private void join(ServiceCase guest, String host) {
    var key = ServiceCase.PREFIX + "load-balancer-id";
    var id = kube.services().withName(host).get().getMetadata().getAnnotations().get(key);
    kube.resource(
            guest.service().edit().editMetadata().addToAnnotations(key, id).endMetadata().build())
        .create();
  }

  private Controller start(boolean isUpstream) {
    var launch =
        new Launch(
                bed.cluster(),
                environment.cloudConf(),
                controller -> bed.keep(controller.process()))
            .rights(Rights.UPSTREAM)
            // Upstream cannot be given another metadata address, so it must not look for one.
            .configured("[Metadata]", "search-order=configDrive")
            .withoutDaemonSetArguments()
            .flags(
                "--cloud-provider=openstack",
                "--cluster-name=" + environment.clusterName,
                "--controllers=service",
                "--leader-elect=false",
                "--secure-port=0",
                "--kube-api-qps=500",
                "--kube-api-burst=500");
    return (isUpstream ? launch.binary(upstream) : launch).start();
  }

  private void awaitServedOrRefused(Controller controller, boolean isUpstream, int syncs) {
    await("each Service is served or refused")
        .failFast(() -> !controller.process().isAlive())
        .until(
            () -> {
              var events = isUpstream ? events() : List.<Event>of();
              return services().stream()
                  .allMatch(
                      service ->
                          isUpstream
                              ? hasSynced(service, events, syncs)
                              : isServedOrRefused(service));
            });
  }

  private static boolean hasSynced(Service service, List<Event> events, int syncs) {
    return events.stream()
        .filter(event -> event.getInvolvedObject().getUid().equals(service.getMetadata().getUid()))
        .anyMatch(
            event ->
                event.getReason().equals("SyncLoadBalancerFailed")
                    || (event.getReason().equals("EnsuredLoadBalancer")
                        && event.getCount() >= syncs
                        && !service.getStatus().getLoadBalancer().getIngress().isEmpty()));
  }

  private static boolean isServedOrRefused(Service service) {
    return service.getStatus().getConditions().stream()
        .anyMatch(condition -> !condition.getReason().equals("Provisioning"));
  }

  private void delete(Predicate<ServiceCase> which) {
    var names = cases.stream().filter(which).map(ServiceCase::name).toList();
    names.forEach(name -> kube.services().withName(name).delete());
    await("the Services are gone").until(() -> Collections.disjoint(statuses().keySet(), names));
  }

  /** Polls only once a second, since each poll lists every Service. */
  private static ConditionFactory await(String what) {
    return Polling.await(what).pollInterval(Duration.ofSeconds(1)).atMost(Duration.ofMinutes(5));
  }

  private Map<String, String> refusals(boolean ofUpstream) {
    var refusals = new HashMap<String, String>();
    if (ofUpstream) {
      events().stream()
          .filter(event -> event.getReason().equals("SyncLoadBalancerFailed"))
          .forEach(event -> refusals.put(event.getInvolvedObject().getName(), event.getMessage()));
      return refusals;
    }
    for (var service : services()) {
      service.getStatus().getConditions().stream()
          .filter(condition -> !condition.getStatus().equals("True"))
          .filter(condition -> !condition.getReason().matches(SERVED_BUT_NOT_READY))
          .forEach(
              condition -> refusals.put(service.getMetadata().getName(), condition.getMessage()));
    }
    return refusals;
  }

  private Map<String, Object> statuses() {
    return services().stream()
        .collect(
            toMap(
                service -> service.getMetadata().getName(),
                service -> service.getStatus().getLoadBalancer()));
  }

  private List<Service> services() {
    return kube.services().withoutLabel("component").list().getItems();
  }

  private List<Event> events() {
    return kube.v1().events().list().getItems();
  }
}
