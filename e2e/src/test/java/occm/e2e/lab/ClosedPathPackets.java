package occm.e2e.lab;

import static occm.e2e.lab.Traffic.PAST_A_MONITOR;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import occm.e2e.lab.Call.Transport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** With nothing managed, a closed path is reported, and the fix that the message names opens it. */
class ClosedPathPackets extends Packets {
  private static final String PRIVATE_SUBNET = "10.0.0.0/22";
  private static final String RULE_MARK = "packet-test";

  @RegisterExtension
  static final LabBed bed =
      new LabBed(
          launch ->
              launch
                  .flags("--configure-cloud-routes=false")
                  .configured("[LoadBalancer]", "pod-members=true", "drift-check-interval=10s"));

  @BeforeAll
  @AfterAll
  static void removeTheRules() {
    var cloud = bed.lab().cloud();
    cloud
        .neutron("security-group-rules", RULE_MARK)
        .forEach(
            rule ->
                cloud.send(
                    "network",
                    "DELETE",
                    "/v2.0/security-group-rules/" + rule.path("id").asString(),
                    Map.of()));
  }

  @Test
  @AtOnce
  void amphoraNeedsRulesForTheNodePortAndThenForTheProbe() {
    var service =
        bed.create(
            "closed-amphora", created -> created.getSpec().setSelector(Machines.firstPods(1)));
    assertBlockedUntilAdmitted(service, Transport.TCP, PRIVATE_SUBNET);

    service.edit(LabBed::local);
    int probe = service.get().getSpec().getHealthCheckNodePort();
    assertThat(service.awaitReason("NodePortBlocked"))
        .containsIgnoringCase("TCP")
        .contains(String.valueOf(probe), PRIVATE_SUBNET);
    assertThat(service.monitors()).isEmpty();
    assertThat(bed.outside().caller().call(service.call(80), Traffic.ROUND).join())
        .as("a monitor would have failed every Node")
        .anyMatch(Reply::answered);

    admit(Transport.TCP, probe, PRIVATE_SUBNET);
    service.awaitReady();
    assertThat(service.monitors()).hasSize(1);
    bed.outside().assertServes(service.call(80), PAST_A_MONITOR);
  }

  @Test
  @AtOnce
  void ovnNeedsARuleForItsClients() {
    var service =
        bed.create(
            "closed-ovn",
            created -> {
              created.getSpec().setSelector(Machines.firstPods(1));
              LabBed.udp(created);
            },
            "lb-provider=ovn");
    assertBlockedUntilAdmitted(service, Transport.UDP, "0.0.0.0/0");
  }

  private static void assertBlockedUntilAdmitted(
      LabService service, Transport protocol, String source) {
    int nodePort = service.get().getSpec().getPorts().getFirst().getNodePort();
    assertThat(service.awaitReason("NodePortBlocked"))
        .containsIgnoringCase(protocol.name())
        .contains(String.valueOf(nodePort), source);
    var call = service.call(80).over(protocol);
    bed.outside().assertLosesAll(call);

    admit(protocol, nodePort, source);
    service.awaitReady();
    bed.outside().assertServes(call);
  }

  /** It cuts off only node-2's pod, which the other tests do not use. */
  @Test
  @AtOnce
  void podMembersNeedARouteAndAnAddressPair() {
    var service =
        bed.create(
            "no-route",
            created -> created.getSpec().setSelector(Machines.podOn("node-2")),
            "lb-provider=ovn",
            "members=pods");
    admit(
        Transport.TCP,
        service.get().getSpec().getPorts().getFirst().getTargetPort().getIntVal(),
        "0.0.0.0/0");
    service.awaitReady();
    bed.outside().assertServes(service.call(80));

    var range = bed.machines().node("node-2").getSpec().getPodCIDR();
    var route =
        Map.of("destination", range, "nexthop", bed.machines().addressesOf("node-2").getFirst());
    var noRoute =
        assertCutOff(
            service,
            () -> change("remove_extraroutes", route),
            () -> change("add_extraroutes", route));

    var port = bed.machines().portOf("node-2");
    var noPair =
        assertCutOff(
            service,
            () -> bed.machines().update(port, Map.of("allowed_address_pairs", List.of())),
            () ->
                bed.machines()
                    .update(
                        port, Map.of("allowed_address_pairs", port.path("allowed_address_pairs"))));
    assertThat(List.of(noRoute, noPair)).allSatisfy(message -> assertThat(message).contains(range));
  }

  /** Returns the condition's message. */
  private static String assertCutOff(LabService service, Runnable cut, Runnable mend) {
    String message;
    cut.run();
    try {
      message = service.awaitReason("NoRouteToPods");
      bed.outside().assertLosesAll(service.call(80));
    } finally {
      mend.run();
    }
    service.awaitReady();
    bed.outside().assertServes(service.call(80));
    return message;
  }

  private static void change(String action, Map<String, String> route) {
    bed.lab()
        .cloud()
        .send(
            "network",
            "PUT",
            "/v2.0/routers/" + bed.lab().id("router") + "/" + action,
            Map.of("router", Map.of("routes", List.of(route))));
  }

  private static void admit(Transport protocol, int port, String source) {
    var cloud = bed.lab().cloud();
    var group = cloud.neutron("security-groups", "\"name\":\"default\"").getFirst().path("id");
    var rule =
        Map.of(
            "security_group_id",
            group,
            "direction",
            "ingress",
            "protocol",
            protocol.name().toLowerCase(Locale.ROOT),
            "port_range_min",
            port,
            "port_range_max",
            port,
            "remote_ip_prefix",
            source,
            "description",
            RULE_MARK);
    cloud.send(
        "network", "POST", "/v2.0/security-group-rules", Map.of("security_group_rule", rule));
  }
}
