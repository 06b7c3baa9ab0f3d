package occm.e2e.lab;

import static occm.e2e.lab.Traffic.PAST_A_MONITOR;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.IntOrString;
import java.time.Duration;
import occm.e2e.lab.Call.Transport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** What HAProxy does with the listeners, pools and monitors that the controller makes. */
class AmphoraPackets extends Packets {
  @RegisterExtension static final LabBed bed = LabBed.managed();

  @Test
  @AtOnce
  void aLocalServiceGetsAMonitorWhichIsMadeAgainWhenItsProbeChanges() {
    var service = bed.create("local", LabBed::local);
    var first = servingMonitor(service);
    assertThat(first.path("type").asString()).isEqualTo("HTTP");

    // Kubernetes changes this port only by way of Cluster, which a paused controller does not act
    // on.
    int oldPort = service.get().getSpec().getHealthCheckNodePort();
    service.annotate("mode=paused");
    service.edit(edited -> edited.getSpec().setExternalTrafficPolicy("Cluster"));
    service.edit(
        edited -> {
          edited.getSpec().setExternalTrafficPolicy("Local");
          edited.getSpec().setHealthCheckNodePort(oldPort == 30_001 ? 30_002 : 30_001);
        });
    service.annotate("mode-");
    var second = servingMonitor(service);
    assertThat(second.path("id")).isNotEqualTo(first.path("id"));

    service.annotate("health-monitor-url-path=/ready");
    var third = servingMonitor(service);
    assertThat(third.path("id")).isNotEqualTo(second.path("id"));
    assertThat(third.path("url_path").asString()).isEqualTo("/ready");
  }

  private static JsonNode servingMonitor(LabService service) {
    service.awaitReady();
    var monitors = service.monitors();
    assertThat(monitors).hasSize(1);
    bed.outside().assertServes(service.call(80), PAST_A_MONITOR);
    return monitors.getFirst();
  }

  @Test
  @AtOnce
  void aPodGoesThroughALoadBalancerThatChangesTheBytes() {
    var service = bed.create("bytes");
    var pod = bed.from("web-1");
    awaitIpMode(service, "VIP");
    pod.assertServes(service.call(80));

    service.annotate("x-forwarded-for=true");
    awaitIpMode(service, "Proxy");
    assertThat(pod.assertServes(service.call(80)))
        .noneMatch(reply -> reply.saw("headers/x-forwarded-for").isEmpty());

    service.annotate("x-forwarded-for-", "proxy-protocol=v2");
    awaitIpMode(service, "Proxy");
    assertThat(pod.assertServes(service.call(80)))
        .allMatch(reply -> reply.saw("proxy").startsWith("PROXYv2"));

    service.annotate(
        "proxy-protocol-",
        "default-tls-container-ref=" + Certificates.forListener(bed.lab(), "www.example.com"));
    awaitIpMode(service, "Proxy");
    assertThat(pod.assertServes(service.call(80).over(Transport.TLS)))
        .allMatch(reply -> reply.saw("tls").equals("false"));
  }

  @Test
  @AtOnce
  void backendTlsOffersOnlyHttp1OnATcpListenerAndPassesOnTheClientsServerName() {
    var service =
        bed.create(
            "backend-tls",
            created ->
                created
                    .getSpec()
                    .getPorts()
                    .getFirst()
                    .setTargetPort(new IntOrString(Machines.H2_PORT)),
            "backend-tls.80=true");
    awaitIpMode(service, "Proxy");
    assertThat(bed.from("web-1").assertServes(service.call(80)))
        .allMatch(reply -> reply.saw("alpn").equals("http/1.1"));

    service.edit(
        edited -> {
          edited.getSpec().getPorts().getFirst().setTargetPort(new IntOrString(bed.podPort()));
          LabService.annotate(
              edited,
              "default-tls-container-ref=" + Certificates.forListener(bed.lab(), "www.example.com"),
              "backend-ca-ref=" + Certificates.podsAuthority(bed.lab()));
        });
    service.awaitReady();
    var call = service.call(80).over(Transport.TLS);
    assertThat(bed.outside().assertServes(call)).allMatch(reply -> reply.saw("tls").equals("true"));
    // HAProxy retries for some seconds before it gives up.
    assertThat(
            bed.outside()
                .caller()
                .call(call.askingFor("www.example.org").within(Duration.ofSeconds(20)), 3)
                .join())
        .allMatch(reply -> reply.error().endsWith("status 503"));
  }

  private static void awaitIpMode(LabService service, String mode) {
    service.awaitReady();
    assertThat(service.ingress().getFirst().getIpMode()).isEqualTo(mode);
  }

  @Test
  @AtOnce
  void aRebuiltLoadBalancerServesOnItsAddress() {
    var service = bed.create("rebuilt");
    service.awaitReady();
    var call = service.call(80);
    bed.outside().assertServes(call);

    var old = service.loadBalancerId();
    service.annotate("recreate=" + old);
    service.await(
        "is Ready on a new load balancer",
        condition -> LabService.isReady(condition) && !condition.getMessage().contains(old));
    assertThat(service.loadBalancerId()).isNotEqualTo(old);
    bed.outside().assertServes(call);
  }
}
