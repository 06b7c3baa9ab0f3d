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
import occm.e2e.Patience;
import occm.e2e.Rights;
import occm.e2e.Testbed;
import occm.sim.Call;
import org.awaitility.core.ConditionFactory;
import tools.jackson.databind.JsonNode;

/** One controller builds a site's load balancers; the other inherits them, and deletes them. */
final class Handover {
  final Site site;
  final List<Combination> combinations;
  final Map<String, Facts> built = new HashMap<>();
  final Map<String, String> makersRefusals = new HashMap<>();
  final Map<String, String> heirsRefusals = new HashMap<>();
  final List<Call> heirsWrites = new ArrayList<>();
  final Set<String> republished = new HashSet<>();
  final List<JsonNode> leftovers = new ArrayList<>();

  private final Testbed bed;
  private final KubernetesClient kube;
  private final Path upstream;

  Handover(Testbed bed, Path upstream, long seed, int siteNumber, int services) {
    this.bed = bed;
    this.kube = bed.kube();
    this.upstream = upstream;
    var dice = new Dice(new SplittableRandom(seed * 1000 + siteNumber));
    site = new Site(siteNumber, dice);
    combinations = new Combinations(site, dice).draw(services);
  }

  Handover run(boolean upstreamFirst) {
    try (var cloud = site.cloud.listen()) {
      site.nodes.forEach(node -> kube.resource(node).create());
      try (var maker = start(upstreamFirst)) {
        build(maker, upstreamFirst);
      }
      var before = statuses();
      kube.v1().events().delete();
      cloud.calls().clear();
      try (var heir = start(!upstreamFirst)) {
        awaitVerdicts(heir, !upstreamFirst, 1);
        heirsWrites.addAll(cloud.calls().writes());
        var inherited = Inventory.of(cloud);
        services()
            .forEach(
                service ->
                    built
                        .get(service.getMetadata().getName())
                        .ids
                        .addAll(new Facts(service, inherited).ids));
        heirsRefusals.putAll(refusals(!upstreamFirst));
        statuses()
            .forEach(
                (name, status) -> {
                  if (!status.equals(before.get(name))) {
                    republished.add(name);
                  }
                });
        // Upstream can destroy a shared load balancer under a guest that leaves with its owner.
        delete(combination -> combination.host().isPresent());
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
  private void build(Controller maker, boolean isUpstream) {
    combinations.stream()
        .filter(each -> each.host().isEmpty())
        .forEach(each -> kube.resource(each.service()).create());
    // Upstream's own annotations make it look at each new Service twice.
    awaitVerdicts(maker, isUpstream, 2);
    for (var guest : combinations) {
      guest.host().ifPresent(host -> join(guest, host));
    }
    awaitVerdicts(maker, isUpstream, 2);
    var cloud = Inventory.of(site.cloud);
    services()
        .forEach(service -> built.put(service.getMetadata().getName(), new Facts(service, cloud)));
    makersRefusals.putAll(refusals(isUpstream));
    delete(combination -> !built.get(combination.name()).isServed());
  }

  private void join(Combination guest, String host) {
    var key = Combination.PREFIX + "load-balancer-id";
    var id = kube.services().withName(host).get().getMetadata().getAnnotations().get(key);
    kube.resource(
            guest.service().edit().editMetadata().addToAnnotations(key, id).endMetadata().build())
        .create();
  }

  private Controller start(boolean isUpstream) {
    var launch =
        new Launch(bed.cluster(), site.cloudConf(), controller -> bed.keep(controller.process()))
            .rights(Rights.UPSTREAM)
            // Upstream cannot be given another metadata address, so it must not look for one.
            .configured("[Metadata]", "search-order=configDrive")
            .withoutDaemonSetArguments()
            .flags(
                "--cloud-provider=openstack",
                "--cluster-name=" + site.clusterName,
                "--controllers=service",
                "--leader-elect=false",
                "--secure-port=0",
                "--kube-api-qps=500",
                "--kube-api-burst=500");
    return (isUpstream ? launch.binary(upstream) : launch).start();
  }

  private void awaitVerdicts(Controller controller, boolean isUpstream, int syncs) {
    await("each Service is served or refused")
        .failFast(() -> !controller.process().isAlive())
        .until(
            () -> {
              var events = isUpstream ? events() : List.<Event>of();
              return services().stream()
                  .allMatch(
                      service ->
                          isUpstream ? hasSynced(service, events, syncs) : hasVerdict(service));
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

  private static boolean hasVerdict(Service service) {
    return service.getStatus().getConditions().stream()
        .anyMatch(condition -> !condition.getReason().equals("Provisioning"));
  }

  private void delete(Predicate<Combination> which) {
    var names = combinations.stream().filter(which).map(Combination::name).toList();
    names.forEach(name -> kube.services().withName(name).delete());
    await("the Services are gone").until(() -> Collections.disjoint(statuses().keySet(), names));
  }

  /** Each look reads every Service, so it is taken seldom. */
  private static ConditionFactory await(String what) {
    return Patience.await(what).pollInterval(Duration.ofSeconds(1)).atMost(Duration.ofMinutes(5));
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
