package occm.e2e.lab;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServicePort;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import occm.e2e.Polling;
import occm.e2e.lab.Call.Transport;

/** Applies a guide's Services in a new namespace, and connects to every port at every address. */
final class GuideReader {
  private final LabBed bed;
  private final Lab lab;
  private final String namespace = "guide-" + UUID.randomUUID().toString().substring(0, 8);
  private final List<String> pods = new ArrayList<>();
  private final List<String> allocated = new ArrayList<>();

  GuideReader(LabBed bed) {
    this.bed = bed;
    this.lab = bed.lab();
  }

  void follow(GuideManifest guide) {
    lab.kube()
        .resource(new NamespaceBuilder().withNewMetadata().withName(namespace).and().build())
        .create();
    Polling.await("the namespace can have pods")
        .until(
            () ->
                lab.kube().serviceAccounts().inNamespace(namespace).withName("default").get()
                    != null);
    guide
        .issuedSecrets()
        .forEach(
            name ->
                TlsSecret.issue(TlsSecret.Algorithm.RSA, "www.example.com")
                    .put(lab, namespace, name));
    var services = new ArrayList<LabService>();
    var selectors = new HashSet<Map<String, String>>();
    for (var service : filledIn(guide).services()) {
      service.getMetadata().setNamespace(namespace);
      services.add(new LabService(lab, service));
      selectors.add(service.getSpec().getSelector());
    }
    assertThat(services).isNotEmpty();
    selectors.forEach(selector -> startPod(selector, services));

    services.forEach(LabService::awaitReady);
    services.forEach(this::connect);
    cleanUp(services);
  }

  /** One pod listens on the target ports of all Services with this selector. */
  private void startPod(Map<String, String> selector, List<LabService> services) {
    pods.add(namespace + "/pod-" + pods.size());
    var command = new ArrayList<>(List.of("pod", "node-0", pods.getLast()));
    services.stream()
        .map(LabService::get)
        .filter(service -> service.getSpec().getSelector().equals(selector))
        .forEach(
            service ->
                command.add("--service=" + namespace + "/" + service.getMetadata().getName()));
    lab.run(command.toArray(String[]::new));
  }

  private GuideManifest filledIn(GuideManifest guide) {
    return guide
        .with("SECRET_HREF", () -> Certificates.forListener(lab, "www.example.com"))
        .with("SECOND_HREF", () -> Certificates.forListener(lab, "second.example.com"))
        .with("CA_HREF", () -> Certificates.podsAuthority(lab))
        .with("loadBalancerIP: 203.0.113.50", () -> "loadBalancerIP: " + allocateFloatingIp())
        .with("192.0.2.0/24", () -> Call.CLIENT + "/32")
        // Two guides have a mistake on purpose, and give this as the fix.
        .with(": 60s", () -> ": \"60000\"")
        .with(": one minute", () -> ": \"60000\"");
  }

  private String allocateFloatingIp() {
    var address =
        lab.cloud()
            .send(
                "network",
                "POST",
                "/v2.0/floatingips",
                Map.of("floatingip", Map.of("floating_network_id", lab.id("public_network"))))
            .path("floatingip");
    allocated.add(address.path("id").asString());
    return address.path("floating_ip_address").asString();
  }

  private void connect(LabService service) {
    var stored = service.get();
    assertThat(service.ingress()).isNotEmpty();
    for (var ingress : service.ingress()) {
      var traffic =
          ingress.getIp().startsWith("203.0.113.") ? bed.outside() : bed.from(Machines.INSIDE);
      for (var port : stored.getSpec().getPorts()) {
        var call = Call.to(ingress.getIp(), port.getPort()).over(transport(stored, port));
        assertThat(traffic.assertServes(call))
            .extracting(reply -> reply.saw("port"))
            .containsOnly(port.getTargetPort().getIntVal().toString());
      }
    }
  }

  private static Transport transport(Service service, ServicePort port) {
    boolean tls =
        Stream.of("", "." + port.getName(), "." + port.getPort())
            .flatMap(
                suffix ->
                    Stream.of("default-tls-container-ref", "tls-secrets")
                        .map(name -> LabService.PREFIX + name + suffix))
            .anyMatch(service.getMetadata().getAnnotations()::containsKey);
    return tls ? Transport.TLS : Transport.valueOf(port.getProtocol());
  }

  private void cleanUp(List<LabService> services) {
    for (var service : services) {
      service.annotate("deletion-protection-");
      service.awaitReady();
    }
    services.forEach(LabService::delete);
    pods.forEach(pod -> lab.run("pod-delete", pod));
    if (!allocated.isEmpty()) {
      services.forEach(LabService::awaitGone);
      allocated.forEach(
          id -> lab.cloud().send("network", "DELETE", "/v2.0/floatingips/" + id, Map.of()));
    }
  }
}
