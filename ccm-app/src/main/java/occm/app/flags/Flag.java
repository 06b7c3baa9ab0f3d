package occm.app.flags;

/** One flag. Read its value with {@link FlagValues#get}. */
public final class Flag<T> {
  private final String name;
  private final FlagType<T> type;
  private final String fallback;
  private final String help;

  /** The fallback is written as on a command line, and the help is Markdown. */
  Flag(String name, FlagType<T> type, String fallback, String help) {
    this.name = name;
    this.type = type;
    this.fallback = fallback;
    this.help = help;
  }

  FlagType<T> type() {
    return type;
  }

  String fallback() {
    return fallback;
  }

  String help() {
    return help;
  }

  /** With its dashes. */
  @Override
  public String toString() {
    return "--" + name;
  }
}
