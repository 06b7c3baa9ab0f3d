package occm.app.flags;

import static java.util.stream.Collectors.joining;

/** Renders the flags for {@code --help} and for the manual. */
public final class FlagReference {
  private static final int WIDTH = 80;

  private FlagReference() {}

  public static String help() {
    var text =
        new StringBuilder(
            """
            Joins a Kubernetes cluster to OpenStack: Nodes, pod routes and load balancers.

            Usage:
              openstack-cloud-controller-manager --cloud-provider=openstack --cloud-config=FILE [flags]
            """);
    for (var group : Flags.GROUPS) {
      text.append("\n").append(group.title()).append(":\n");
      for (var flag : group.flags()) {
        var type = flag.type().isSwitch() ? "" : " " + flag.type().name();
        var fallback = flag.fallback().isEmpty() ? "" : " (default %s)".formatted(flag.fallback());
        text.append("  ").append(flag).append(type).append(fallback).append("\n");
        text.append(wrapped(flag.help().replace("`", ""), 6));
      }
    }
    var ignored = IgnoredFlags.flagsOf(IgnoredFlags.GROUPS).stream().map(Flag::toString);
    return text + "\nAccepted and ignored:\n" + wrapped(ignored.collect(joining(" ")), 2);
  }

  static String markdown() {
    var text = new StringBuilder();
    for (var group : Flags.GROUPS) {
      text.append(
          "## %s\n\n| Flag | Type | Default | Meaning |\n|---|---|---|---|\n"
              .formatted(group.title()));
      for (var flag : group.flags()) {
        var fallback = flag.fallback().isEmpty() ? "" : "`" + flag.fallback() + "`";
        text.append(
            "| `%s` | %s | %s | %s |\n".formatted(flag, flag.type().name(), fallback, flag.help()));
      }
      text.append("\n");
    }
    text.append(
        "## Accepted and ignored\n\nOne log line at start-up lists those that were given.\n\n");
    text.append("| Kind | Flags |\n|---|---|\n");
    for (var group : IgnoredFlags.GROUPS) {
      var names = group.flags().stream().map("`%s`"::formatted).collect(joining(", "));
      text.append("| %s | %s |\n".formatted(group.title(), names));
    }
    return text.toString();
  }

  private static String wrapped(String paragraph, int indent) {
    return paragraph
        .replaceAll("(.{1,%d})(?: |$)".formatted(WIDTH - indent), "$1\n")
        .indent(indent);
  }
}
