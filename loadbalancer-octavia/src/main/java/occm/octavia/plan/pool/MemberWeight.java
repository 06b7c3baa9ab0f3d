package occm.octavia.plan.pool;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import occm.octavia.model.stored.Tags;
import occm.openstack.octavia.Member;

/**
 * A member's weight as it is sent. A drained member's former weight is kept in a tag, which is a
 * stored format.
 *
 * @param tags empty if the tags need not be sent
 */
record MemberWeight(int weight, Optional<List<String>> tags) {
  private static final String PREFIX = "occm_weight_";

  /** {@code tags} come from the member at this address, which may have been another pod's. */
  static MemberWeight of(Optional<Member> previous, List<String> tags, boolean drained) {
    int own = previous.map(MemberWeight::operators).orElse(1);
    if (!drained && tags.isEmpty()) {
      return new MemberWeight(own, Optional.empty());
    }
    var wanted =
        Tags.edit(
            tags,
            tag -> tag.startsWith(PREFIX),
            drained && own > 0 ? List.of(PREFIX + own) : List.of());
    return new MemberWeight(
        drained ? 0 : own, Optional.of(wanted).filter(_ -> !wanted.isEmpty() || !tags.isEmpty()));
  }

  /** The member's weight when not drained. A weight set during the drain wins. */
  static int operators(Member member) {
    return member.weight() > 0
        ? member.weight()
        : member.tags().stream()
            .filter(tag -> tag.matches(PREFIX + "\\d{1,3}"))
            .mapToInt(tag -> Integer.parseInt(tag.substring(PREFIX.length())))
            .findFirst()
            .orElse(0);
  }

  boolean differsFrom(Member member) {
    return weight != member.weight()
        || tags.filter(wanted -> !Set.copyOf(wanted).equals(Set.copyOf(member.tags()))).isPresent();
  }
}
