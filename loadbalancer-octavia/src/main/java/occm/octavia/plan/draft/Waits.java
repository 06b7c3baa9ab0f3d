package occm.octavia.plan.draft;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import occm.octavia.model.Outcome;
import occm.octavia.model.Owner;

/**
 * What a plan waits for, other than Octavia.
 *
 * @param outcome present if the plan cannot go on yet
 * @param timed the names of the waits whose start {@link History} is to remember
 * @param on the other owners whose turn it is, which are to be woken
 */
public record Waits(Optional<Outcome.Progressing> outcome, Set<String> timed, List<Owner> on) {}
