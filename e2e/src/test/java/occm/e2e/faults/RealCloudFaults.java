package occm.e2e.faults;

import static occm.e2e.NewService.aService;
import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import occm.e2e.Controller;
import occm.e2e.Launch;
import occm.e2e.NewNode;
import occm.e2e.NewService;
import occm.e2e.Repository;
import occm.e2e.Testbed;
import occm.e2e.cloud.CloudProxy;
import occm.e2e.cloud.Tenant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * The launcher on a real cloud, which has two servers of the given names. See docs/fault-suite.md.
 */
@EnabledIfSystemProperty(named = "faults.servers", matches = ".+,.+")
@Execution(ExecutionMode.SAME_THREAD) // The tests share the real cloud.
class RealCloudFaults {
  private static final String ID = "loadbalancer.openstack.org/load-balancer-id";

  @RegisterExtension final Testbed bed = new Testbed();
  private final String[] servers = System.getProperty("faults.servers").split(",");
  private final String name = "faults-" + UUID.randomUUID().toString().substring(0, 8);
  private final Tenant cloud = new Tenant();
  private final List<String> writes = new CopyOnWriteArrayList<>();
  private final AtomicInteger calls = new AtomicInteger();
  private volatile boolean refuseEveryThird;
  private volatile Runnable afterWrite = () -> {};
  private final CloudProxy proxy =
      new CloudProxy(
          () -> calls.incrementAndGet() % 3 == 0 && refuseEveryThird,
          call -> {
            if (call.isWrite() && call.status() < 300) {
              writes.add(call.method() + " " + call.path());
              afterWrite.run();
            }
          });
  private final String cloudConf = cloud.cloudConf(proxy);
  private volatile Controller running;

  @AfterEach
  void closeProxy() {
    proxy.close();
  }

  @Test
  void aKillAfterEveryWriteOfACreateAndADeleteLeaksNothing() {
    becomeCluster(0, launch()).close();
    var service = bed.kube().services().withName(name);
    aService(name).createIn(bed.kube());
    afterWrite = () -> running.process().kill();

    int toCreate =
        restartsUntil(() -> !service.get().getStatus().getLoadBalancer().getIngress().isEmpty());
    assertThat(serviceResources())
        .as("load balancer, VIP port, listener, pool, monitor, floating IP, group")
        .hasSize(7);
    var vipPort = cloud.octavia("loadbalancers", name).getFirst().path("vip_port_id").asString();
    service.delete();
    int toDelete = restartsUntil(() -> service.get() == null);

    assertThat(serviceResources()).isEmpty();
    assertThat(cloud.neutron("ports", vipPort)).isEmpty();
    assertThat(toCreate + toDelete).isGreaterThanOrEqualTo(writes.size());
    System.out.printf(
        "Killed %d times in the create and %d in the delete: %s%n", toCreate, toDelete, writes);
  }

  @Test
  void aServiceGetsItsAddressThoughEveryThirdCallIsRefused() {
    refuseEveryThird = true;
    becomeCluster(0, launch());
    var start = Instant.now();
    aService(name).createIn(bed.kube());
    var address = bed.awaitAddress(name);
    System.out.printf(
        "An address after %s and %s calls%n", Duration.between(start, Instant.now()), calls);

    assertThat(cloud.neutron("floatingips", name)).singleElement().asString().contains(address);
    bed.deleteService(name);
    assertThat(serviceResources()).isEmpty();
  }

  /** The other cluster runs this controller, or the binary that {@code -Dfaults.other} names. */
  @Test
  void anotherClustersLoadBalancerSurvivesGuestsNamesakesAndRestores() {
    var other =
        Optional.ofNullable(System.getProperty("faults.other"))
            .map(Path::of)
            .orElse(Repository.launcher());
    var first = becomeCluster(0, launch().binary(other));
    aService(name).createIn(bed.kube());
    bed.awaitAddress(name);
    first.close();
    var backup = bed.kube().services().withName(name).get().getMetadata().getAnnotations();
    var theirs = serviceResources();

    var second = becomeCluster(1, launch());
    writes.clear();
    requireRefusal(aService(name), name, "LoadBalancerNotOurs");
    var restored = aService(name);
    backup.forEach(restored::annotated);
    requireRefusal(restored, name, "LoadBalancerNotOurs");
    requireRefusal(
        aService("guest").annotated(ID, backup.get(ID)), "guest", "LoadBalancerPortInUse");
    assertThat(writes).isEmpty();

    aService("guest").port(81).annotated(ID, backup.get(ID)).createIn(bed.kube());
    bed.awaitAddress("guest");
    assertThat(cloud.octavia("listeners", backup.get(ID))).hasSize(2);
    bed.deleteService("guest");
    assertThat(serviceResources()).isEqualTo(theirs);

    restored.annotated("loadbalancer.openstack.org/adopt", backup.get(ID)).createIn(bed.kube());
    bed.awaitAddress(name);
    bed.deleteService(name);
    second.close();
    assertThat(cloud.octavia("loadbalancers", name)).isEmpty();
    assertThat(cloud.neutron("floatingips", name)).isEmpty();
  }

  private void requireRefusal(NewService service, String serviceName, String reason) {
    service.createIn(bed.kube());
    await("the condition says " + reason)
        .until(
            () ->
                bed
                    .kube()
                    .services()
                    .withName(serviceName)
                    .get()
                    .getStatus()
                    .getConditions()
                    .stream()
                    .anyMatch(condition -> condition.getReason().equals(reason)));
    bed.deleteService(serviceName);
  }

  /** A cluster is known by the UID of this Service, which the API server makes again. */
  private Controller becomeCluster(int server, Launch launch) {
    bed.cluster().clear();
    bed.kube().services().withName("kubernetes").delete();
    await("the cluster has a new identity")
        .until(() -> bed.kube().services().withName("kubernetes").get() != null);
    NewNode.aNode(servers[server]).createIn(bed.kube());
    var controller = launch.start();
    bed.awaitInitialised(servers[server]);
    return controller;
  }

  private Launch launch() {
    return new Launch(bed.cluster(), cloudConf, controller -> bed.keep(controller.process()))
        .flags("--leader-elect=false")
        .configured("[LoadBalancer]", "create-monitor=true");
  }

  /**
   * Restarts the controller until done, killing it after each write to the cloud or the Service.
   */
  private int restartsUntil(BooleanSupplier done) {
    var launch = launch().configured("manage-security-groups=true");
    int lives = 0;
    for (; !done.getAsBoolean(); lives++) {
      assertThat(lives).as("restarts").isLessThan(40);
      var before = storedVersion();
      running = launch.start();
      var process = running.process();
      await("the next write").until(() -> !process.isAlive() || !storedVersion().equals(before));
      process.kill();
      assertThat(process.awaitExit()).as("killed by SIGKILL").isEqualTo(128 + 9);
    }
    return lives;
  }

  private Optional<String> storedVersion() {
    return Optional.ofNullable(bed.kube().services().withName(name).get())
        .map(service -> service.getMetadata().getResourceVersion());
  }

  /**
   * The cloud resources that have the Service's name, without the fields that change by themselves.
   */
  private List<String> serviceResources() {
    var balancers = cloud.octavia("loadbalancers", name);
    return Stream.of(
            balancers.stream(),
            balancers.stream()
                .flatMap(
                    balancer ->
                        cloud.neutron("ports", "lb-" + balancer.path("id").asString()).stream()
                            .filter(port -> port.path("id").equals(balancer.path("vip_port_id")))),
            Stream.of("listeners", "pools", "healthmonitors")
                .flatMap(kind -> cloud.octavia(kind, name).stream()),
            Stream.of("floatingips", "security-groups")
                .flatMap(kind -> cloud.neutron(kind, name).stream()))
        .flatMap(Function.identity())
        .map(
            item ->
                item.toString()
                    .replaceAll("\"(updated_at|operating_status|revision_number)\":[^,}]*", ""))
        .toList();
  }
}
