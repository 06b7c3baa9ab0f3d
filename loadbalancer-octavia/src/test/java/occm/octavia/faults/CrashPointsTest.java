package occm.octavia.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CrashPointsTest {
  /** Without it, at most three writes of a transition get a fault, and the kinds take turns. */
  private static final boolean EVERY_WAY = Boolean.getBoolean("faults.everyWay");

  @ParameterizedTest
  @MethodSource({
    "occm.octavia.faults.Transition#all",
    "occm.octavia.faults.Transition#replacements",
    "occm.octavia.faults.RegionTransitions#all",
    "occm.octavia.faults.SecretEvent#transitions"
  })
  void aFaultAtAnyWriteChangesNothingInTheEnd(Transition transition) {
    int writes = transition.writes();
    assertThat(writes).isPositive();
    int played = 0;
    int stride = EVERY_WAY ? 1 : Math.ceilDiv(writes, 3);
    for (int write = 1 + Math.floorMod(transition.name().hashCode(), stride);
        write <= writes;
        write += stride) {
      var ways = transition.withEveryFault(write);
      for (var history :
          EVERY_WAY
              ? ways
              : List.of(
                  ways.get(Math.floorMod(played + transition.name().hashCode(), ways.size())))) {
        var run = Shrinker.requirePass(history);
        assertThat(run.blocked.values())
            .as("reasons after %s", history)
            .isSubsetOf(transition.reasonsAfter(history));
        played++;
      }
    }
    System.out.printf("%s: %d writes, %d histories%n", transition, writes, played);
  }
}
