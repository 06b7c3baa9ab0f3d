package occm.octavia.faults;

import java.util.ArrayList;
import occm.core.rig.Pods;
import occm.octavia.faults.check.DesiredService;
import occm.octavia.faults.check.Setup;
import occm.octavia.faults.check.Violation;
import occm.octavia.faults.check.Violation.Rule;

/**
 * The law that nothing waits for members to stop changing: while a pod is replaced every second,
 * each pool is written, and an edit is applied, within a bounded number of writes.
 */
record EndlessChurn(Environment env) {
  private static final int WRITES_PER_PORT = 4;
  private static final int MOST_SECONDS = 120;

  void check() {
    for (var service : Histories.ALL_SERVICES) {
      var desired =
          env.kube
              .find(service)
              .map(DesiredService::new)
              .filter(
                  one ->
                      one.hasPodMembers()
                          && one.reason().equals("Ready")
                          && one.annotation("node-selector").isEmpty()
                          && !one.annotation("mode").equals("paused"));
      if (desired.isPresent() && env.kube.node("a").ready()) {
        check(service, desired.get());
      }
    }
  }

  private void check(String service, DesiredService desired) {
    var steady = env.kube.podsOf(service);
    int bound = writes() + WRITES_PER_PORT * (1 + desired.service().spec().ports().size());
    for (int second = 0; second < MOST_SECONDS && writes() < bound; second++) {
      var pods = new ArrayList<>(steady);
      pods.add(Pods.ready("churn-" + second, Setup.POD_RANGES + "0." + (100 + second), "a"));
      pods.add(Pods.ready("churn-" + second, "fd00:244:1::a" + second, "a"));
      PodEvent.publish(env, service, pods);
      if (second == 1) {
        env.kube.edit(service, draft -> draft.with("listener-tags", "churn"));
      }
      env.run(1);
    }
    var facts = env.facts();
    var balancer = facts.servingOf(desired).orElseThrow();
    for (var listener : facts.listenersOf(desired, balancer)) {
      boolean written =
          balancer.poolOf(listener).orElseThrow().items("members").stream()
              .anyMatch(member -> member.text("name").matches(".*churn-([2-9]|\\d\\d).*"));
      if (!written || !listener.texts("tags").contains("churn")) {
        throw new Violation(
            Rule.NOTHING_STARVES,
            "%s still waits for its %s".formatted(listener, written ? "edit" : "members"));
      }
    }
  }

  private int writes() {
    return env.cloud.calls().count(call -> call.isWrite() && call.path().startsWith("lbaas/"));
  }
}
