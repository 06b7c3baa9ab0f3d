package occm.octavia.reconcile;

import java.util.HashMap;
import occm.octavia.cloud.Cloud;
import occm.octavia.cloud.CloudReads;
import occm.octavia.cloud.Observer;
import occm.octavia.model.Lookup;
import occm.octavia.model.Request;
import occm.octavia.plan.History;
import occm.octavia.plan.Plan;
import occm.octavia.plan.PlanInput;
import occm.octavia.plan.Planner;

/** Reads what planning needs, and plans. It writes nothing, so the commands use it too. */
public record PlanLoader(Cloud cloud, CloudReads reads) {
  public Plan plan(Request request) {
    return plan(PlanInput.of(request, new Observer(cloud, reads).observe(request), History.NONE));
  }

  Plan plan(PlanInput input) {
    var answers = new HashMap<Lookup<?>, Object>();
    while (true) {
      switch (Planner.plan(input, answers)) {
        case Plan plan -> {
          return plan;
        }
        case Planner.Needs(var lookup) ->
            answers.put(lookup, cloud.answer(lookup, input.request().cluster()));
      }
    }
  }
}
