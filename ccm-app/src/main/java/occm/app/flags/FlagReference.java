package occm.app.flags;

import static java.util.stream.Collectors.joining;

/** Renders the flags for {@code --help}. */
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
              openstack-cloud-controller-manager COMMAND [flags]

            Commands, each with a --help of its own:
            """);
    for (var command : Subcommand.values()) {
      text.append("  %-26s %s\n".formatted(command.usage(), command.summary()));
    }
    Flags.GROUPS.forEach(group -> text.append(help(group)));
    var ignored = IgnoredFlags.flagsOf(IgnoredFlags.GROUPS).stream().map(Flag::toString);
    return text + "\nAccepted and ignored:\n" + wrapped(ignored.collect(joining(" ")), 2);
  }

  public static String help(Subcommand command) {
    return "%s\n\nUsage:\n  openstack-cloud-controller-manager %s [flags]\n"
            .formatted(command.summary(), command.usage())
        + help(new FlagGroup("Flags", command.flags()))
        + "\n"
        + wrapped(
            "It also takes the controller's flags: give it the same --cloud-config, --cluster-name and --cluster-cidr. In the controller's Pod it finds them itself. Without --kubeconfig it uses the Pod's account, KUBECONFIG or ~/.kube/config.",
            0)
        + "\nExit codes: 0 fine, 1 could not run, 2 findings.\n";
  }

  private static String help(FlagGroup group) {
    var text = new StringBuilder("\n" + group.title() + ":\n");
    for (var flag : group.flags()) {
      var type = flag.isSwitch() ? "" : " " + flag.typeName();
      var fallback = flag.fallback().isEmpty() ? "" : " (default %s)".formatted(flag.fallback());
      text.append("  ").append(flag).append(type).append(fallback).append("\n");
      text.append(wrapped(flag.help().replace("`", ""), 6));
    }
    return text.toString();
  }

  private static String wrapped(String paragraph, int indent) {
    return paragraph
        .replaceAll("(.{1,%d})(?: |$)".formatted(WIDTH - indent), "$1\n")
        .indent(indent);
  }
}
