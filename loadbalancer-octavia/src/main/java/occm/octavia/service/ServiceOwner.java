package occm.octavia.service;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import occm.core.events.Events;
import occm.core.model.Service;
import occm.core.problem.Problem;
import occm.core.service.ServiceAccess;
import occm.octavia.model.Phrases;
import occm.octavia.model.step.Step;
import occm.octavia.model.stored.SavedState;
import occm.octavia.model.stored.StateAnnotation;
import occm.octavia.reconcile.OwnerAccess;

/** A Service, as the reconciler reaches it. */
record ServiceOwner(ServiceAccess access, Events events, BiConsumer<Service, Set<String>> gates)
    implements OwnerAccess {
  @Override
  public SavedState saved() {
    return ServiceRequests.savedOn(access.service());
  }

  @Override
  public void requireCurrent() {
    access.requireCurrent();
  }

  @Override
  public void save(Map<StateAnnotation, String> annotations) {
    var byName = new TreeMap<String, String>();
    annotations.forEach((name, value) -> byName.put(name.annotation(), value));
    access.annotate(byName);
  }

  @Override
  public void warn(Problem warning) {
    events.warning(access.service().ref(), warning);
  }

  @Override
  public void reportRepair(List<Step> steps) {
    var message = "The cloud differed from the Service. Done: " + Phrases.of(steps) + ".";
    events.normal(access.service().ref(), "DriftRepaired", message);
  }

  @Override
  public void reportAdoption(String loadBalancerId) {
    events.normal(
        access.service().ref(),
        "AdoptedLoadBalancer",
        "Took over what bore this Service's name, or was left protected, on load balancer %s."
            .formatted(loadBalancerId));
  }

  @Override
  public void reportReached(Set<String> podUids) {
    gates.accept(access.service(), podUids);
  }
}
