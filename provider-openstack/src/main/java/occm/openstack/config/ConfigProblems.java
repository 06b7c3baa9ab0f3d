package occm.openstack.config;

import java.util.ArrayList;
import java.util.List;
import occm.openstack.config.ConfigWarning.Upstream;

/** Collects the warnings about one file, and builds its errors. */
final class ConfigProblems {
  private static final int MOST_WARNINGS = 100;

  private final String file;
  private final List<ConfigWarning> warnings = new ArrayList<>();
  final List<MisspeltRestriction> misspeltRestrictions = new ArrayList<>();

  ConfigProblems(String file) {
    this.file = file;
  }

  /** Upstream ignores unknown names, but refuses any name with an underscore. */
  static Upstream upstreamOnUnknown(String name) {
    return name.contains("_") ? Upstream.REFUSES : Upstream.AGREES;
  }

  String file() {
    return file;
  }

  void warn(int line, String text, Upstream upstream) {
    if (warnings.size() < MOST_WARNINGS) {
      warnings.add(new ConfigWarning(file + ":" + line, text, upstream));
    } else if (warnings.size() == MOST_WARNINGS) {
      warnings.add(new ConfigWarning(file, "further warnings are left out.", Upstream.AGREES));
    }
  }

  ConfigException error(int line, String cause, String fix) {
    return new ConfigException(file + ":" + line + ": " + cause, fix);
  }

  List<ConfigWarning> warnings() {
    return List.copyOf(warnings);
  }
}
