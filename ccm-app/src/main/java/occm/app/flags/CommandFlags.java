package occm.app.flags;

import static occm.app.flags.FlagType.REPEATED;
import static occm.app.flags.FlagType.SWITCH;
import static occm.app.flags.FlagType.TEXT;

import java.util.List;

/** The flags that only commands take. */
public final class CommandFlags {
  public static final Flag<String> OUTPUT =
      new Flag<>("output", FlagType.oneOf("text", "json"), "text", "`text` or `json`. Also `-o`.");
  public static final Flag<Boolean> OFFLINE =
      new Flag<>("offline", SWITCH, "false", "Checks the files alone, and contacts nothing.");
  public static final Flag<Boolean> ROLLBACK =
      new Flag<>(
          "rollback",
          SWITCH,
          "false",
          "Also lists what upstream's controller would refuse or read differently.");
  public static final Flag<Boolean> METADATA =
      new Flag<>("metadata", SWITCH, "false", "Also reads the instance metadata of this machine.");
  public static final Flag<String> SERVICE_ACCOUNT =
      new Flag<>(
          "service-account",
          TEXT,
          "",
          "Checks the rights of this NAMESPACE/NAME in place of your own.");
  public static final Flag<List<String>> FILENAME =
      new Flag<>(
          "filename",
          REPEATED,
          "",
          "Plans the Services of this manifest as if it were applied; `-` is standard input. Also `-f`.");
  public static final Flag<String> NAMESPACE =
      new Flag<>(
          "namespace", TEXT, "default", "For a Service that is given without one. Also `-n`.");
  public static final Flag<Boolean> DELETE =
      new Flag<>(
          "delete",
          SWITCH,
          "false",
          "Deletes the proved orphans, or else exactly those whose IDs are given.");
  public static final Flag<Boolean> YES =
      new Flag<>("yes", SWITCH, "false", "Deletes without asking.");
  public static final Flag<Boolean> ALL =
      new Flag<>(
          "all",
          SWITCH,
          "false",
          "Counts all of the cluster's resources as unwanted, to tear it down.");
  public static final Flag<String> CLUSTER_TAG =
      new Flag<>(
          "cluster-tag",
          TEXT,
          "",
          "With `--all`, the tag that `check` prints. The API server is then not asked.");

  private CommandFlags() {}
}
