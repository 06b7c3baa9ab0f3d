package occm.core.node;

import java.time.Duration;
import java.util.Optional;

/**
 * What the lookups of a Node's server have returned since the Node stopped being Ready.
 *
 * @param sameAnswers how many lookups in a row said what the last one did
 * @param goneSince when the first of an unbroken run of trusted "gone" answers came
 * @param offSince the same for answers that the server is {@link Power#OFF}
 */
record NodeLookupHistory(
    String answer, int sameAnswers, Optional<Duration> goneSince, Optional<Duration> offSince) {
  static final NodeLookupHistory NEW =
      new NodeLookupHistory("", 0, Optional.empty(), Optional.empty());

  private static final Duration CONFIRM_AFTER = Duration.ofSeconds(3);

  /**
   * While the answer stays the same, the server is looked up in every second and then every fourth
   * pass. All such Nodes use the same passes, so they share one request.
   */
  boolean isDue(long pass) {
    return pass % (1 << Math.min(sameAnswers / 4, 2)) == 0;
  }

  NodeLookupHistory after(Lookup<Power> lookup, Duration now) {
    var latest =
        switch (lookup) {
          case Lookup.Found<Power>(var power) -> power.name();
          case Lookup.Gone<Power> _ -> "gone";
          case Lookup.Unmatched<Power> _, Lookup.Unknown<Power> _ -> "unknown";
        };
    return new NodeLookupHistory(
        latest,
        latest.equals(answer) ? sameAnswers + 1 : 1,
        lookup instanceof Lookup.Gone<Power>
            ? goneSince.or(() -> Optional.of(now))
            : Optional.empty(),
        lookup.equals(new Lookup.Found<>(Power.OFF))
            ? offSince.or(() -> Optional.of(now))
            : Optional.empty());
  }

  boolean confirmsGone(Duration now) {
    return goneSince.filter(first -> now.minus(first).compareTo(CONFIRM_AFTER) >= 0).isPresent();
  }
}
