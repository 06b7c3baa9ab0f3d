package occm.octavia.model.spec;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What other Services depend on, read without all of a Service's settings. A malformed value counts
 * as the stricter one.
 *
 * @param pods whether the members are pods
 * @param repairs whether its mode lets the controller make a deleted resource again
 * @param ranges the texts that list the source ranges of the ports, not yet parsed
 * @param ofHost the values of the settings that only a load balancer's host can apply
 */
public record Sharing(
    Optional<Group> group,
    Invitation shareWith,
    boolean internal,
    boolean adopts,
    boolean pods,
    boolean repairs,
    List<String> ranges,
    List<String> ofHost,
    String recreate) {

  public Sharing withRanges(List<String> more) {
    return more.isEmpty()
        ? this
        : new Sharing(
            group,
            shareWith,
            internal,
            adopts,
            pods,
            repairs,
            Stream.concat(ranges.stream(), more.stream()).toList(),
            ofHost,
            recreate);
  }
}
