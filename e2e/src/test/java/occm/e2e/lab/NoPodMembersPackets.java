package occm.e2e.lab;

import static occm.e2e.lab.Traffic.PAST_A_MONITOR;
import static org.assertj.core.api.Assertions.assertThat;

import occm.e2e.lab.Call.Transport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Without {@code pod-members}, the controller does not know which Nodes have a pod. */
class NoPodMembersPackets extends Packets {
  @RegisterExtension static final LabBed bed = LabBed.managed();

  @Test
  void ovnWithUdpAndLocalLosesDatagramsAndIsNotReady() {
    var service =
        bed.create(
            "udp",
            created -> {
              LabBed.local(created);
              LabBed.udp(created);
            },
            "lb-provider=ovn");
    service.awaitReason("LoadBalancerLocalWithoutMonitor");
    var call = service.call(80).over(Transport.UDP);
    var replies = bed.outside().caller().call(call, PAST_A_MONITOR).join();
    assertThat(replies.subList(PAST_A_MONITOR - Traffic.ROUND, PAST_A_MONITOR))
        .anyMatch(reply -> !reply.answered());
    assertThat(replies).anyMatch(Reply::answered);

    service.edit(edited -> edited.getSpec().setExternalTrafficPolicy("Cluster"));
    service.awaitReady();
    bed.outside().assertServes(call);
  }
}
