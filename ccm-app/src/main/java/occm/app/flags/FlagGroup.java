package occm.app.flags;

import java.util.List;

/** Flags that the help lists under one heading. */
record FlagGroup(String title, List<Flag<?>> flags) {
  static FlagGroup of(String title, Flag<?>... flags) {
    return new FlagGroup(title, List.of(flags));
  }
}
