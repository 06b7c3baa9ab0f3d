package occm.octavia.settings;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.text.Printable;

/**
 * What reading one Service's settings has shown. Each port reads them again, so nothing is kept
 * twice.
 */
final class Findings {
  private static final int LONGEST_QUOTE = 100;
  private static final int MOST_ERRORS = 20;

  private final Set<Problem> errors = new LinkedHashSet<>();
  private final Set<Problem> warnings = new LinkedHashSet<>();
  private final Map<String, Effective> effective = new LinkedHashMap<>();

  void reject(String name, String value, String accepted) {
    conflict("%s is %s.".formatted(name, quote(value)), "It must be " + accepted + ".");
  }

  void conflict(String cause, String fix) {
    if (errors.size() < MOST_ERRORS) {
      errors.add(new Problem(Reason.INVALID_SETTING, cause, fix));
    }
  }

  void respelt(String name, String value, String normalized) {
    warn(
        new Problem(
            Reason.LOAD_BALANCER_ANNOTATION_RESPELT,
            "%s is %s, which is read as %s here but not by upstream's controller."
                .formatted(name, quote(value), quote(normalized)),
            "Write " + quote(normalized) + "."));
  }

  void warn(Problem warning) {
    warnings.add(warning);
  }

  void chose(Effective value) {
    effective.putIfAbsent(value.name(), value);
  }

  List<Problem> errors() {
    return List.copyOf(errors);
  }

  List<Problem> warnings() {
    return List.copyOf(warnings);
  }

  List<Effective> effective() {
    return List.copyOf(effective.values());
  }

  private static String quote(String value) {
    return "\"" + Printable.line(value, LONGEST_QUOTE) + "\"";
  }
}
