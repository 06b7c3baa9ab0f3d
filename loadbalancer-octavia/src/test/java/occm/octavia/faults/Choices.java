package occm.octavia.faults;

import java.util.List;
import java.util.SplittableRandom;

/** The random choices of one seed. */
final class Choices {
  private final SplittableRandom random;

  Choices(long seed) {
    random = new SplittableRandom(seed);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  int between(int least, int bound) {
    return random.nextInt(least, bound);
  }

  boolean oneIn(int times) {
    return below(times) == 0;
  }

  @SafeVarargs
  final <T> T pick(T... choices) {
    return choices[below(choices.length)];
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  /** Mostly the same one, so that events collide. */
  String service() {
    return pick("web", "web", "web", "web", "api", "api", "db");
  }
}
