package occm.app.command.check;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import occm.app.command.access.Connections;
import occm.app.flags.CommandFlags;
import occm.app.flags.ElectionFlags;
import occm.app.flags.FlagException;
import occm.app.flags.FlagValues;
import occm.app.flags.Flags;
import occm.app.wiring.Controller;
import occm.core.kube.CachedKind;
import occm.core.kube.KubeClient;
import occm.core.kube.KubePath;
import occm.core.kube.KubeProblems;
import occm.octavia.service.ServiceRequests;

/**
 * Asks the API server about each right that the controller needs. An access review changes nothing
 * in the cluster.
 */
final class RightsCheck {
  private record Right(String verb, String group, String resource, String namespace, String name) {
    Map<String, String> attributes() {
      var parts = resource.split("/", 2);
      return Map.of(
          "verb",
          verb,
          "group",
          group,
          "resource",
          parts[0],
          "subresource",
          parts.length == 2 ? parts[1] : "",
          "namespace",
          namespace,
          "name",
          name);
    }

    @Override
    public String toString() {
      return verb
          + " "
          + resource
          + (group.isEmpty() ? "" : "." + group)
          + (name.isEmpty() ? "" : " " + name)
          + (namespace.isEmpty() ? "" : " in " + namespace);
    }
  }

  private final Connections connections;
  private final FlagValues flags;
  private final String account;
  private List<Right> missing = List.of();

  RightsCheck(Connections connections) {
    this.connections = connections;
    this.flags = connections.flags();
    this.account = flags.get(CommandFlags.SERVICE_ACCOUNT);
    if (!account.matches("([^/:]+/[^/:]+)?")) {
      throw new FlagException(
          "\"%s\" does not name a ServiceAccount.".formatted(account),
          "Write it as NAMESPACE/NAME.");
    }
  }

  void run(Check check) {
    var client = connections.kube().client();
    var needed = needed();
    missing =
        needed.stream()
            .filter(
                right ->
                    !KubeProblems.call(
                        "review the right to " + right, () -> isGranted(client, right)))
            .toList();
    var who = account.isEmpty() ? "The account in use" : "The ServiceAccount " + account;
    if (missing.isEmpty()) {
      check.pass(
          "%s has all %d that the controller needs"
              .formatted(account.isEmpty() ? "the account in use" : account, needed.size()));
    } else {
      check.fail(
          "%s may not %s."
              .formatted(who, missing.stream().map(Right::toString).collect(joining(", "))),
          "Add that to its role, or apply manifests/rbac.yaml.");
    }
  }

  boolean mayList() {
    return !account.isEmpty() || missing.stream().noneMatch(right -> right.verb().equals("list"));
  }

  private boolean isGranted(KubeClient client, Right right) {
    var spec = new HashMap<String, Object>(Map.of("resourceAttributes", right.attributes()));
    if (!account.isEmpty()) {
      spec.put("user", "system:serviceaccount:" + account.replace('/', ':'));
      spec.put(
          "groups",
          List.of(
              "system:authenticated",
              "system:serviceaccounts",
              "system:serviceaccounts:" + account.substring(0, account.indexOf('/'))));
    }
    var reviews =
        KubePath.of(
            "authorization.k8s.io",
            "",
            account.isEmpty() ? "selfsubjectaccessreviews" : "subjectaccessreviews");
    return client.create(reviews, Map.of("spec", spec)).at("/status/allowed").booleanValue(false);
  }

  private List<Right> needed() {
    var rights = new ArrayList<Right>();
    boolean services = connections.runs(Controller.SERVICE);
    boolean writesItself = !flags.get(Flags.USE_SERVICE_ACCOUNT_CREDENTIALS);
    add(rights, true, "nodes", "list", "watch");
    for (var kind :
        services ? ServiceRequests.kindsFor(connections.config()) : Set.<CachedKind>of()) {
      Stream.of("list", "watch")
          .forEach(
              verb ->
                  rights.add(
                      new Right(
                          verb, kind.group(), kind.plural().toLowerCase(Locale.ROOT), "", "")));
    }
    add(
        rights,
        services && ServiceRequests.kindsFor(connections.config()).contains(CachedKind.PODS),
        "pods/status",
        "patch");
    add(rights, true, "events", "create", "patch");
    add(rights, writesItself, "nodes", "patch");
    add(rights, writesItself, "nodes/status", "patch");
    add(
        rights,
        writesItself && connections.runs(Controller.CLOUD_NODE_LIFECYCLE),
        "nodes",
        "delete");
    add(rights, writesItself && services, "services", "patch");
    add(rights, writesItself && services, "services/status", "patch");
    if (!writesItself) {
      Stream.of(Controller.values())
          .filter(connections::runs)
          .map(Controller::serviceAccount)
          .distinct()
          .forEach(
              name ->
                  rights.add(
                      new Right("create", "", "serviceaccounts/token", "kube-system", name)));
    }
    if (flags.get(ElectionFlags.LEADER_ELECT)) {
      for (var verb : List.of("get", "create", "update")) {
        // A right to create cannot be limited to a name.
        rights.add(
            new Right(
                verb,
                "coordination.k8s.io",
                "leases",
                flags.get(ElectionFlags.RESOURCE_NAMESPACE),
                verb.equals("create") ? "" : flags.get(ElectionFlags.RESOURCE_NAME)));
      }
    }
    return rights;
  }

  private static void add(List<Right> rights, boolean needed, String resource, String... verbs) {
    Stream.of(verbs)
        .filter(_ -> needed)
        .forEach(verb -> rights.add(new Right(verb, "", resource, "", "")));
  }
}
