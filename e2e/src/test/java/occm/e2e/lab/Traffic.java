package occm.e2e.lab;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Checks what becomes of the calls from one place. */
record Traffic(Caller caller) {
  /** For monitors, kube-proxy and OVN to act on a write, which Octavia does not wait for. */
  static final Duration CATCH_UP = Duration.ofSeconds(30);

  /** With one dead member of three, 3 in 10,000 rounds would miss it. */
  static final int ROUND = 20;

  /** Eight seconds of calls, which is as long as the tests' monitors need to fail a member. */
  static final int PAST_A_MONITOR = 80;

  /** Once a round has been answered, every call of the next must be. Returns those replies. */
  List<Reply> assertServes(Call call) {
    return assertServes(call, ROUND);
  }

  List<Reply> assertServes(Call call, int times) {
    awaitRound(call, "are answered", Reply::answered);
    var replies = caller.call(call, times).join();
    assertThat(replies.stream().allMatch(Reply::answered))
        .as("every %s is answered: %s", call, summary(replies))
        .isTrue();
    return replies;
  }

  /** Waits until a whole round goes unanswered, and returns it. */
  List<Reply> assertLosesAll(Call call) {
    return awaitRound(call.within(Duration.ofSeconds(2)), "are lost", reply -> !reply.answered());
  }

  private List<Reply> awaitRound(Call call, String what, Predicate<Reply> wanted) {
    var deadline = Instant.now().plus(CATCH_UP);
    while (true) {
      var replies = caller.call(call, ROUND).join();
      if (replies.stream().allMatch(wanted)) {
        return replies;
      }
      assertThat(Instant.now().isBefore(deadline))
          .as("all of %s %s: %s", call, what, summary(replies))
          .isTrue();
    }
  }

  /** How many calls each pod answered, and how many ended in each error. */
  static Map<String, Long> summary(List<Reply> replies) {
    return replies.stream()
        .collect(
            groupingBy(reply -> reply.answered() ? reply.saw("pod") : reply.error(), counting()));
  }
}
