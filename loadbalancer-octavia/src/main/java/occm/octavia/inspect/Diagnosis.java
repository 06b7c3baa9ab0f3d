package occm.octavia.inspect;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Phrases;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.spec.LoadBalancerSpec;
import occm.octavia.plan.Plan;
import occm.openstack.octavia.Member;

/** Finds what keeps traffic from a Service's members even where the cloud matches the Service. */
public final class Diagnosis {
  private static final int NAMES_SHOWN = 3;

  private Diagnosis() {}

  public static List<Problem> of(Plan plan) {
    var problems = new ArrayList<Problem>();
    for (var claim : plan.target().stream().toList()) {
      for (var listener : claim.listeners()) {
        var key = ListenerKey.of(listener);
        ofHealth(key, claim.membersOn(key), plan.input().members()).ifPresent(problems::add);
      }
    }
    problems.addAll(plan.closedPaths());
    return problems;
  }

  private static Optional<Problem> ofHealth(
      ListenerKey key, List<Member> members, LoadBalancerSpec.Members wanted) {
    if (members.stream().noneMatch(Member::takesTraffic)) {
      var fix =
          !members.isEmpty()
              ? "Enable one in Octavia, with a weight above 0."
              : wanted.arePods()
                  ? "Check the Service's selector and targetPort, and that its pods are ready."
                  : "Check that the Service has node ports and that a Node is eligible.";
      return Optional.of(
          new Problem(Reason.NO_MEMBER, key + " has no member that takes traffic.", fix));
    }
    var failing =
        members.stream()
            .filter(one -> one.operatingStatus().equals("ERROR"))
            .map(Member::name)
            .sorted()
            .toList();
    // Under the Local policy, a Node without a pod fails by design.
    if (failing.isEmpty() || (wanted.localTraffic() && failing.size() < members.size())) {
      return Optional.empty();
    }
    return Optional.of(
        new Problem(
            Reason.MEMBER_UNHEALTHY,
            "The health check of %s fails on %s."
                .formatted(key, Phrases.atMost(NAMES_SHOWN, failing)),
            wanted.arePods()
                ? "Check that the pods answer on their target port."
                : "Check that the Service has ready pods, and that kube-proxy runs there."));
  }
}
