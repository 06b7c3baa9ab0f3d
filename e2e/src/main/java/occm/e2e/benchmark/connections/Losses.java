package occm.e2e.benchmark.connections;

import static java.util.stream.Collectors.groupingBy;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import occm.e2e.lab.Reply;

/**
 * What became of the connections that were made during a change.
 *
 * @param unfinished why the change did not come to its end, or empty
 */
record Losses(List<Reply> replies, String unfinished) {
  /** HAProxy tries another member after 5 s, so a longer wait would hide a dead member. */
  private static final Duration LOST_AFTER = Duration.ofSeconds(4);

  /** TCP repeats an unanswered SYN after a second, which hides a short gap. */
  private static final Duration SLOW_AFTER = Duration.ofSeconds(1);

  static boolean isLost(Reply reply) {
    return !reply.answered() || reply.took().compareTo(LOST_AFTER) > 0;
  }

  String cell() {
    long late = count(reply -> isLost(reply) && reply.answered());
    long slow = count(reply -> !isLost(reply) && reply.took().compareTo(SLOW_AFTER) >= 0);
    return String.format(Locale.ROOT, "%,d of %,d", count(Losses::isLost), replies.size())
        + (late > 0 ? " (" + late + " late)" : "")
        + (slow > 0 ? ", " + slow + " slow" : "")
        + (unfinished.isEmpty() ? "" : "; " + unfinished);
  }

  /** When connections were lost, and how, to compare with the controller's log. */
  List<String> details() {
    return replies.stream()
        .filter(Losses::isLost)
        .collect(groupingBy(reply -> reply.answered() ? "answered late" : reply.error()))
        .entrySet()
        .stream()
        .map(
            same ->
                "%d begun from %s to %s: %s"
                    .formatted(
                        same.getValue().size(),
                        same.getValue().getFirst().began(),
                        same.getValue().getLast().began(),
                        same.getKey()))
        .toList();
  }

  private long count(Predicate<Reply> which) {
    return replies.stream().filter(which).count();
  }
}
