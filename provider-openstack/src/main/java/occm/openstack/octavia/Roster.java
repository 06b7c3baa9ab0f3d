package occm.openstack.octavia;

import com.fasterxml.jackson.annotation.JsonCreator;
import java.util.List;

/**
 * Which members a pool has, in twelve bytes: enough to tell that one came or went. The IDs
 * themselves, for every pool of a large cluster, would outweigh all else that is kept.
 */
public record Roster(int size, long checksum) {
  @JsonCreator(mode = JsonCreator.Mode.PROPERTIES)
  public Roster {}

  /** In any order. */
  public static Roster ofMembers(List<Member> members) {
    return of(members.stream().map(member -> new Reference(member.id())).toList());
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Roster of(List<Reference> members) {
    return new Roster(
        members.size(), members.stream().mapToLong(member -> member.id().hashCode()).sum());
  }
}
