package occm.core.text;

import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Finds what a misspelt name was meant to be. */
public final class NearestName {
  private NearestName() {}

  /** The known name that is fewest edits away, ignoring case, unless none is plausibly meant. */
  public static Optional<String> to(String typed, Collection<String> known) {
    var word = typed.toLowerCase(Locale.ROOT);
    int tolerance = Math.clamp(word.length() / 3, 1, 6);
    return known.stream()
        .filter(name -> Math.abs(name.length() - word.length()) <= tolerance)
        .map(name -> Map.entry(name, edits(word, name.toLowerCase(Locale.ROOT))))
        .filter(candidate -> candidate.getValue() <= tolerance)
        .min(Map.Entry.<String, Integer>comparingByValue().thenComparing(Map.Entry::getKey))
        .map(Map.Entry::getKey);
  }

  public static boolean isWithin(int mostEdits, String typed, String known) {
    return Math.abs(typed.length() - known.length()) <= mostEdits
        && edits(typed, known) <= mostEdits;
  }

  /** Counts a swap of two neighbours as one edit, since that is the commonest slip. */
  private static int edits(String from, String to) {
    var cost = new int[from.length() + 1][to.length() + 1];
    for (int i = 0; i <= from.length(); i++) {
      for (int j = 0; j <= to.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
        if (i > 1
            && j > 1
            && from.charAt(i - 1) == to.charAt(j - 2)
            && from.charAt(i - 2) == to.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[from.length()][to.length()];
  }
}
