package occm.openstack.octavia;

import com.fasterxml.jackson.annotation.JsonCreator;
import java.util.List;

/**
 * A checksum of a pool's member IDs, which shows that a member was added or removed. Keeping the
 * IDs of every pool of a large cluster would take more memory than everything else together.
 */
public record MemberChecksum(int size, long checksum) {
  @JsonCreator(mode = JsonCreator.Mode.PROPERTIES)
  public MemberChecksum {}

  /** The order of the members does not matter. */
  public static MemberChecksum ofMembers(List<Member> members) {
    return of(members.stream().map(member -> new Reference(member.id())).toList());
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static MemberChecksum of(List<Reference> members) {
    return new MemberChecksum(
        members.size(), members.stream().mapToLong(member -> member.id().hashCode()).sum());
  }
}
