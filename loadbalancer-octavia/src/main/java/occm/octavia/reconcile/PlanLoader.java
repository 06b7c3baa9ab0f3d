package occm.octavia.reconcile;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import occm.octavia.cloud.Cloud;
import occm.octavia.cloud.read.CloudReads;
import occm.octavia.cloud.read.Observer;
import occm.octavia.model.observed.Answers;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.spec.Request;
import occm.octavia.plan.Plan;
import occm.octavia.plan.Planner;
import occm.octavia.plan.draft.History;

/** Reads what planning needs, and plans. It writes nothing, so the commands use it too. */
public record PlanLoader(Cloud cloud, CloudReads reads) {
  public Plan plan(Request request) {
    return plan(request, History.NONE, new HashMap<>());
  }

  /** A lookup that is among those {@code answered} is not made again. */
  Plan plan(Request request, History history, Map<Lookup<?>, Object> answered) {
    var observed = new Observer(cloud, reads).observe(request);
    // The cache of reads decides whether these are still good.
    answered
        .keySet()
        .removeIf(
            lookup ->
                lookup instanceof Lookup.FloatingIpsOnPort
                    || lookup instanceof Lookup.StoredCertificates);
    return Answers.decide(
        answers -> Planner.plan(request, observed, history, answers),
        lookup -> cloud.answer(lookup, request.cluster(), reads),
        answered);
  }

  /** Runs a pure decision again and again, until the cloud has answered all its lookups. */
  public <T> T answer(Request request, Function<Answers, T> decision) {
    return Answers.decide(decision, lookup -> cloud.answer(lookup, request.cluster(), reads));
  }
}
