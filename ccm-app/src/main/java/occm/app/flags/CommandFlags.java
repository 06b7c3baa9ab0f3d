package occm.app.flags;

import static occm.app.flags.FlagTypes.REPEATED;
import static occm.core.settings.ValueType.FLAG_BOOLEAN;
import static occm.core.settings.ValueType.TEXT;

import java.util.List;

/** The flags that only commands take. */
public final class CommandFlags {
  public static final Flag<String> OUTPUT =
      new Flag<>("output", FlagTypes.oneOf("text", "json"), "text", "`text` or `json`. Also `-o`.");
  public static final Flag<Boolean> OFFLINE =
      new Flag<>("offline", FLAG_BOOLEAN, "false", "Checks the files alone, and contacts nothing.");
  public static final Flag<Boolean> ROLLBACK =
      new Flag<>(
          "rollback",
          FLAG_BOOLEAN,
          "false",
          "Also lists what upstream's controller would refuse or read differently.");
  public static final Flag<Boolean> METADATA =
      new Flag<>(
          "metadata", FLAG_BOOLEAN, "false", "Also reads the instance metadata of this machine.");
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
          FLAG_BOOLEAN,
          "false",
          "Deletes the proved orphans, or else exactly those whose IDs are given.");
  public static final Flag<Boolean> YES =
      new Flag<>("yes", FLAG_BOOLEAN, "false", "Goes ahead without asking.");
  public static final Flag<Boolean> ALL =
      new Flag<>(
          "all",
          FLAG_BOOLEAN,
          "false",
          "Counts all of the cluster's resources as orphans, to tear it down.");
  public static final Flag<String> CLUSTER_TAG =
      new Flag<>(
          "cluster-tag",
          TEXT,
          "",
          "With `--all`, the tag that `check` prints. The API server is then not asked.");

  public static final Flag<Boolean> APPLY =
      new Flag<>(
          "apply",
          FLAG_BOOLEAN,
          "false",
          "Annotates for the abandoned load balancers, or else exactly those whose IDs or clusters' tags are given.");

  private CommandFlags() {}
}
