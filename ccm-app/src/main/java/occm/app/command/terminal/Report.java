package occm.app.command.terminal;

import java.util.Locale;

/** What a command found. Each is a record, whose components are its JSON. */
public interface Report {
  void print(Terminal terminal);

  boolean hasFindings();

  /** An enum constant as it is spelt in reports. */
  static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** The region is empty where there is only one. */
  static String inRegion(String subject, String region) {
    return region.isEmpty() ? subject : subject + " in " + region;
  }
}
