package occm.octavia.cloud.read;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import occm.core.text.Shared;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.MemberChecksum;

/**
 * A pool's members in little memory: pools differ mostly in their ports, so all pools share one
 * entry per Node. The members lose their IDs, which only a write to one member needs.
 */
final class PackedMembers {
  private static final Shared<Member> NODES = new Shared<>();

  final MemberChecksum checksum;
  private final List<Member> nodes;
  private final int[] ports;
  private final int[] monitorPorts;

  PackedMembers(List<Member> members) {
    checksum = MemberChecksum.ofMembers(members);
    nodes =
        members.stream()
            .map(member -> NODES.instanceOf(member.as("", 0, 0), Member::withSharedTexts))
            .toList();
    ports = members.stream().mapToInt(Member::protocolPort).toArray();
    monitorPorts = members.stream().mapToInt(Member::monitorPort).toArray();
  }

  List<Member> unpack() {
    return unpack(_ -> "");
  }

  /** The members as they were read, so that the texts of the answer need not outlive it. */
  List<Member> unpackWithIdsOf(List<Member> read) {
    return unpack(i -> read.get(i).id());
  }

  private List<Member> unpack(IntFunction<String> idOf) {
    return IntStream.range(0, nodes.size())
        .mapToObj(i -> nodes.get(i).as(idOf.apply(i), ports[i], monitorPorts[i]))
        .toList();
  }
}
