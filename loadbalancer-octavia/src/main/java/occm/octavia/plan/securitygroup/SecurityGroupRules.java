package occm.octavia.plan.securitygroup;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import occm.octavia.model.Capabilities.Feature;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.placement.Placement;
import occm.octavia.plan.placement.Senders;
import occm.openstack.network.SecurityGroups.Admission;

/** The rules that an owner's security group should have. */
public record SecurityGroupRules(PlanInput input, Placement placement) {
  /** Probes come from the member subnet, as does traffic unless the client's address is kept. */
  public List<Admission> admissions() {
    var spec = input.spec();
    var ofProxy = new Senders(input, placement);
    var all = new ArrayList<Admission>();
    ofProxy
        .of(spec.members().families())
        .forEach(range -> all.add(new Admission("tcp", spec.members().healthCheckPort(), range)));
    for (var listener : spec.listeners()) {
      ofProxy
          .of(input.memberFamilies(listener.key()))
          .forEach(range -> all.add(new Admission("tcp", listener.pool().probedPort(), range)));
      var protocol = listener.key().transport();
      var senders =
          input.can(Feature.KEEPS_CLIENT_ADDRESS)
              ? listener.sourceRanges().orEveryone(spec.vipFamilies())
              : ofProxy.of(input.memberFamilies(listener.key()));
      for (int port : listener.pool().memberPorts()) {
        senders.forEach(range -> all.add(new Admission(protocol, port, range)));
        if (isUndecided(listener)) {
          listener
              .sourceRanges()
              .listed()
              .forEach(range -> all.add(new Admission(protocol, port, range)));
        }
      }
    }
    return all.stream().filter(admission -> admission.port() != 0).distinct().toList();
  }

  /** Until the provider is known, a restricted port keeps rules of both kinds; none is added. */
  private boolean isUndecided(ListenerSpec listener) {
    return input.provider().isEmpty() && !listener.sourceRanges().listed().isEmpty();
  }

  /** Those that may be added. */
  Stream<Admission> decidedAdmissions() {
    var undecided =
        input.listeners().stream()
            .filter(this::isUndecided)
            .flatMap(listener -> listener.pool().memberPorts().stream())
            .toList();
    return admissions().stream().filter(rule -> !undecided.contains(rule.port()));
  }
}
