package occm.octavia.model.spec;

import java.util.List;
import java.util.Optional;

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
    String recreate) {}
