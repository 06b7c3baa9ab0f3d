package occm.e2e.lab;

import static occm.e2e.lab.Traffic.PAST_A_MONITOR;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import occm.e2e.Polling;
import occm.e2e.lab.Call.Transport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What OVN does with monitors, which it keeps for each address and not for each member. */
class OvnPackets extends Packets {
  private static final String OVN = "lb-provider=ovn";

  @RegisterExtension
  static final LabBed bed = LabBed.managed("pod-members=true", "create-monitor=true");

  @Test
  @AtOnce
  void aNewNodePortOrARemovedPortLeavesTheRestServing() {
    var service =
        bed.create(
            "ports",
            created -> created.getSpec().getPorts().add(LabBed.port("TCP", 81, bed.podPort())),
            OVN);
    assertServesWithMonitors(service, 80, 81);

    int old = service.get().getSpec().getPorts().getFirst().getNodePort();
    service.edit(
        edited ->
            edited.getSpec().getPorts().getFirst().setNodePort(old == 30_003 ? 30_004 : 30_003));
    assertServesWithMonitors(service, 80, 81);

    service.edit(edited -> edited.getSpec().getPorts().removeLast());
    assertServesWithMonitors(service, 80);
  }

  @Test
  @AtOnce
  void aServiceThatLeavesItsGroupLeavesTheOtherServing() {
    var owner = bed.create("owner", LabBed::local, OVN, "group=pair");
    owner.awaitReady();
    var guest =
        bed.create(
            "guest",
            created -> created.getSpec().getPorts().getFirst().setPort(81),
            OVN,
            "group=pair");
    guest.awaitReady();
    assertThat(guest.loadBalancerId()).isEqualTo(owner.loadBalancerId());
    bed.outside().assertServes(guest.call(81));

    guest.delete();
    guest.awaitGone();
    // The owner is Local, so it loses calls unless its monitor is back and works.
    Polling.await("the owner has its monitor")
        .pollInterval(Duration.ofSeconds(1))
        .until(() -> owner.monitors().size() == 1);
    assertServesWithMonitors(owner, 80);
  }

  private static void assertServesWithMonitors(LabService service, Integer... ports) {
    service.awaitReady();
    assertThat(service.monitors()).hasSize(ports.length);
    Together.forEach(
        List.of(ports), port -> bed.outside().assertServes(service.call(port), PAST_A_MONITOR));
  }

  @Test
  @AtOnce
  void udpWithLocalHasOnlyTheNodesWithAPodAsMembers() {
    var service =
        bed.create(
            "udp",
            created -> {
              LabBed.local(created);
              LabBed.udp(created);
            },
            OVN);
    assertServesThrough(service, "node-0");

    service.edit(edited -> edited.getSpec().setSelector(Machines.podOn("node-2")));
    assertServesThrough(service, "node-2");
  }

  private static void assertServesThrough(LabService service, String node) {
    service.awaitReady();
    var address = bed.machines().addressesOf(node).getFirst();
    Polling.await("the only member is " + node)
        .pollInterval(Duration.ofSeconds(1))
        .untilAsserted(
            () ->
                assertThat(service.members())
                    .extracting(member -> member.path("address").asString())
                    .containsExactly(address));
    service.awaitReady();
    bed.outside().assertServes(service.call(80).over(Transport.UDP), PAST_A_MONITOR);
  }

  @Test
  @AtOnce
  void podMembersGetNoMonitorAndAnAnnotatedOneIsRefused() {
    var service = bed.create("pods", OVN, "members=pods");
    service.awaitReady();
    assertThat(service.monitors()).isEmpty();
    bed.outside().assertServes(service.call(80), PAST_A_MONITOR);

    service.annotate("enable-health-monitor=true");
    service.awaitReason("UnsupportedSetting");
    assertThat(service.monitors()).isEmpty();
    bed.outside().assertServes(service.call(80));
  }
}
