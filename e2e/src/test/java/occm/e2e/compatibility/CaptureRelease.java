package occm.e2e.compatibility;

import static occm.e2e.NewService.aService;
import static occm.e2e.Polling.await;
import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import occm.e2e.Controller;
import occm.e2e.Inventory;
import occm.e2e.NewService;
import occm.e2e.Testbed;
import occm.sim.Fault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Records what a release stores and offers, for {@link StoredStateTest} and {@link
 * ReleasedInterfaceTest}. It runs only when named; docs/contributing.md has the command.
 */
class CaptureRelease {
  private static final String PREFIX = "loadbalancer.openstack.org/";
  private static final String OTHER_NAMESPACE = "kube-public";

  @RegisterExtension final Testbed bed = new Testbed();
  private final Path checkout = Path.of(required("release.checkout"));
  private final Path format = Formats.ROOT.resolve("format-" + required("release.format"));
  private final Path launcher =
      checkout.resolve("ccm-app/target/dist/bin/openstack-cloud-controller-manager");

  @Test
  void defaults() throws IOException {
    var settings = "[LoadBalancer]";
    var controller = start(settings);
    serve(aService("plain").port(80).port("UDP", 53));
    serve(
        aService("internal")
            .annotated("service.beta.kubernetes.io/openstack-internal-load-balancer", "true"));
    var id = loadBalancerId(serve(aService("shared")));
    serve(aService("shared-guest").port(443).annotated(PREFIX + "load-balancer-id", id));
    serve(aService("kept-address").annotated(PREFIX + "keep-floatingip", "true"));
    var request =
        "{\"floatingip\": {\"floating_network_id\": \"%s\"}}"
            .formatted(bed.cloud().topology().publicNetworkId());
    var usersAddress =
        bed.cloud()
            .tenant()
            .post(NETWORK, "floatingips", request)
            .at("/floatingip/floating_ip_address");
    serve(
        aService("kept-users-address")
            .with(spec -> spec.setLoadBalancerIP(usersAddress.asString())));
    // These two annotations make the controller store applied-tags and applied-spec.
    serve(
        aService("tagged-in-report-mode")
            .annotated(PREFIX + "load-balancer-tags", "team=shop")
            .annotated(PREFIX + "mode", "report"));
    assertThat(controller.process().terminate()).isZero();
    save("defaults", settings);
  }

  @Test
  void managedGroups() throws IOException {
    var settings = "[LoadBalancer]\nmanage-security-groups=true\ncreate-monitor=true";
    var controller = start(settings);
    serve(
        aService("managed-group")
            .with(spec -> spec.setLoadBalancerSourceRanges(List.of("192.0.2.0/24"))));
    assertThat(controller.process().terminate()).isZero();
    save("managed-groups", settings);
  }

  /** Killed during a rebuild: the old load balancer has gone, and the new one is yet to come. */
  @Test
  void halfMoved() throws IOException {
    var settings = "[LoadBalancer]";
    var controller = start(settings);
    killInRebuild(controller, loadBalancerId(serve(aService("half-moved"))));
    assertThat(Inventory.of(bed.cloud()).loadBalancers()).isEmpty();
    save("half-moved", settings);
  }

  /** Each optional field has a tag that marks it, and so has a drained member. */
  @Test
  void options() throws IOException {
    var settings = "[LoadBalancer]\ndrain-members=true\ncontainer-store=external";
    var controller = start(settings);
    serve(withEveryTlsOption(aService("tls")));
    serve(aService("on-ovn").annotated(PREFIX + "lb-provider", "ovn"));
    serve(dualStack(aService("dual-stack")));
    serve(
        aService("tagged-children")
            .annotated(PREFIX + "listener-tags", "team=shop")
            .annotated(PREFIX + "pool-tags", "tier=front"));
    serve(aService("kept-protected").annotated(PREFIX + "deletion-protection", "true"));
    serve(aService("departed").annotated(PREFIX + "deletion-protection", "true"));
    bed.deleteService("departed");
    bed.cluster().run("kubectl", "cordon", "worker-1").output();
    await("every amphora pool has a drained member")
        .until(() -> bed.cloud().snapshot().toString().split("occm_weight_1").length == 5);
    await("the ovn pool has lost that member")
        .until(() -> Inventory.of(bed.cloud()).pools().stream().anyMatch(pool -> pool.size() == 1));
    assertThat(controller.process().terminate()).isZero();
    save("options", settings);
  }

  /** The namespace {@code kube-public} stands for another team's. */
  @Test
  void tenants() throws IOException {
    var settings = "[LoadBalancer]\nmax-shared-lb=5";
    var controller = start(settings);
    serve(
        aService("group-owner")
            .annotated(PREFIX + "group", "edge")
            .annotated(PREFIX + "share-with", OTHER_NAMESPACE));
    serve(aService("group-guest").port(81).annotated(PREFIX + "group", "edge"));
    serve(
        aService("invited")
            .in(OTHER_NAMESPACE)
            .port(82)
            .annotated(PREFIX + "group", "default/edge"));
    var id = loadBalancerId(serve(aService("shared")));
    serve(
        aService("uninvited")
            .in(OTHER_NAMESPACE)
            .port(83)
            .annotated(PREFIX + "load-balancer-id", id));
    var opened = loadBalancerId(serve(aService("opened-by-operator")));
    var path = "lbaas/loadbalancers/" + opened;
    var tags = bed.cloud().tenant().get(LOAD_BALANCER, path).at("/loadbalancer/tags").asArray();
    bed.cloud()
        .tenant()
        .put(
            LOAD_BALANCER,
            path,
            "{\"loadbalancer\": {\"tags\": %s}}"
                .formatted(tags.add("occm_share_" + OTHER_NAMESPACE)));
    serve(
        aService("operators-guest")
            .in(OTHER_NAMESPACE)
            .port(84)
            .annotated(PREFIX + "load-balancer-id", opened));
    assertThat(controller.process().terminate()).isZero();
    save("tenants", settings);
  }

  @Test
  void regions() throws IOException {
    bed.cloud().settings().regions(StoredStateTest.REGIONS);
    var settings = "[Region \"RegionTwo\"]\n[LoadBalancer]";
    var controller = start(settings);
    serve(aService("at-home"));
    assertThat(controller.process().terminate()).isZero();
    save("regions", settings);
  }

  /** Changes that Octavia has refused, and a dual-stack rebuild whose create is yet to come. */
  @Test
  void refusals() throws IOException {
    var settings = "[LoadBalancer]\ncontainer-store=external";
    var controller = start(settings);
    var unreadable = bed.cloud().certificates().pem();
    serve(aService("put-back").annotated(PREFIX + "x-forwarded-proto", "true"));
    annotate("put-back", "default-tls-container-ref", unreadable);
    awaitService("put-back", "\"reason\":\"ReplacementRefused\"");
    var id = loadBalancerId(serve(dualStack(aService("half-moved"))));
    aService("refused-create")
        .annotated(PREFIX + "default-tls-container-ref", unreadable)
        .createIn(bed.kube());
    awaitService("refused-create", PREFIX + "abandoned-ports");
    killInRebuild(controller, id);
    save("refusals", settings);
  }

  @Test
  void declaredInterface() throws IOException {
    save("flags", DeclaredInterface.flags(launcher));
    save("cloud-conf", DeclaredInterface.cloudConfKeys(checkout));
    save("annotations", DeclaredInterface.annotations(checkout));
    save("chart-values", DeclaredInterface.chartValues(checkout));
  }

  @Test
  void runningInterface() throws IOException {
    var running = new RunningInterface(bed, launcher);
    save("routes", running.routes());
    var documented = DeclaredInterface.documentedMetrics(checkout);
    await("each metric of docs/metrics.md is served")
        .untilAsserted(() -> assertThat(running.metrics()).containsAll(documented));
    save("metrics", running.metrics());
    save("commands", running.stopAndRunCommands());
  }

  /** The Lease is short, so that the test does not wait long for one that was never released. */
  private Controller start(String settings) {
    bed.cloud().nodeNetwork().admitNodePorts(!settings.contains("manage-security-groups"));
    bed.node("worker-0");
    bed.node("worker-1");
    var controller =
        bed.controller()
            .binary(launcher)
            .configured(settings)
            .flags("--leader-elect-lease-duration=6s", "--leader-elect-renew-deadline=5s")
            .start();
    bed.awaitInitialised("worker-0");
    bed.awaitInitialised("worker-1");
    return controller;
  }

  private void killInRebuild(Controller controller, String id) {
    bed.cloud()
        .faults()
        .always(call -> call.is("POST", "lbaas/loadbalancers"), new Fault.Status(503));
    annotate("half-moved", "recreate", id);
    await("a refused create")
        .until(() -> bed.cloud().calls().count(call -> call.status() == 503) > 0);
    controller.process().kill();
  }

  private NewService withEveryTlsOption(NewService draft) {
    var certificates = bed.cloud().certificates();
    return draft
        .port(443)
        .annotated(PREFIX + "default-tls-container-ref", certificates.pkcs12())
        .annotated(PREFIX + "sni-container-refs", certificates.pkcs12())
        .annotated(PREFIX + "tls-versions", "TLSv1.2,TLSv1.3")
        .annotated(PREFIX + "tls-ciphers", "ECDHE-RSA-AES128-GCM-SHA256")
        .annotated(PREFIX + "alpn-protocols", "http/1.1")
        .annotated(PREFIX + "backend-tls", "true")
        .annotated(PREFIX + "backend-ca-ref", certificates.pem())
        .annotated(PREFIX + "x-forwarded-port", "true")
        .annotated(PREFIX + "x-forwarded-proto", "true");
  }

  private static NewService dualStack(NewService draft) {
    return draft
        .annotated(PREFIX + "dual-stack", "true")
        .with(spec -> spec.setIpFamilyPolicy("RequireDualStack"));
  }

  private void annotate(String service, String name, String value) {
    bed.cluster()
        .run("kubectl", "annotate", "service", service, PREFIX + name + "=" + value)
        .output();
  }

  private void awaitService(String name, String text) {
    await(name + " has " + text)
        .until(() -> bed.kube().raw("/api/v1/namespaces/default/services/" + name).contains(text));
  }

  private Service serve(NewService draft) {
    return await("the Service is Ready")
        .until(bed.kube().resource(draft.createIn(bed.kube()))::get, StoredStateTest::isReady);
  }

  private static String loadBalancerId(Service service) {
    return service.getMetadata().getAnnotations().get(PREFIX + "load-balancer-id");
  }

  private void save(String name, String settings) throws IOException {
    new StoredState(format.resolve("state/" + name + ".json")).save(bed, settings);
  }

  private void save(String name, Collection<String> lines) throws IOException {
    assertThat(lines).as(name).isNotEmpty();
    Files.write(Files.createDirectories(format).resolve(name + ".txt"), new TreeSet<>(lines));
  }

  private static String required(String property) {
    assertThat(System.getProperty(property)).as("-D" + property).isNotBlank();
    return System.getProperty(property);
  }
}
