package occm.e2e.differential;

import java.util.Map;
import java.util.SplittableRandom;

/** Random choices that a seed makes repeatable. */
record RandomChoices(SplittableRandom random) {
  boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  @SafeVarargs
  final <T> T oneOf(T... options) {
    return options[random.nextInt(options.length)];
  }

  /** Sometimes gives the key one of these values. */
  void maybe(int percent, Map<String, String> settings, String key, String... values) {
    if (chance(percent)) {
      settings.put(key, oneOf(values));
    }
  }
}
