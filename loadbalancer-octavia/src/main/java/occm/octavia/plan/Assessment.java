package occm.octavia.plan;

import java.util.ArrayList;
import occm.octavia.plan.certificate.CertificateValidator;
import occm.octavia.plan.certificate.SecretResolver;
import occm.octavia.plan.check.AdoptValidator;
import occm.octavia.plan.check.PolicyValidator;
import occm.octavia.plan.check.ProviderValidator;
import occm.octavia.plan.check.SpecValidator;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.path.MonitorResolver;
import occm.octavia.plan.path.PathModel;
import occm.octavia.plan.path.SourceRangeCheck;
import occm.octavia.plan.placement.InvitationValidator;
import occm.octavia.plan.placement.Placement;
import occm.octavia.plan.placement.PlacementPlanner;
import occm.octavia.plan.placement.SpecResolver;
import occm.octavia.plan.pool.TrafficValidator;

/**
 * A request as it applies to one load balancer: where everything goes, and what stands in the way.
 *
 * @param findings has no steps
 */
record Assessment(PlanInput input, Placement placement, Draft findings) {
  static Assessment of(PlanInput given) {
    var findings = new Draft();
    var resolved =
        new SecretResolver(new SpecResolver(given).resolve(findings.warnings)).resolve(findings);
    var errors = new ArrayList<>(resolved.request().errors());
    new InvitationValidator(resolved).refusal().ifPresent(errors::add);
    new AdoptValidator(resolved).check(errors, findings.warnings);
    var placed = new PlacementPlanner(resolved, errors).plan();
    var input = new MonitorResolver(resolved, placed).resolve(findings);
    errors.addAll(new CertificateValidator(input).errors());
    var placement = placed.with(new SourceRangeCheck(input, placed).judge());
    // What a provider enforces is moot while the provider itself is refused.
    if (new ProviderValidator(input).errors().isEmpty()) {
      errors.addAll(new PolicyValidator(input, placement).errors());
    }
    new PathModel(input, placement).check(findings);
    findings.errors.addAll(0, errors);
    for (var claim : input.claims().all()) {
      new TrafficValidator(input, claim).wouldEmpty(placement).ifPresent(findings.errors::add);
    }
    var ranges = placement.ranges();
    ranges.opensAnother().filter(_ -> ranges.blocks()).ifPresent(findings.errors::add);
    return new Assessment(input, placement, findings);
  }

  /** Adds what the settings cannot do on this cloud. */
  void validate(Draft draft) {
    draft.sharesNodePorts = placement.ranges().sharesNodePorts();
    new SpecValidator(input, placement).check(draft);
    draft.errors.addAll(new ProviderValidator(input).errors());
    placement.members().forEach(members -> members.report(draft));
  }

  void addWarnings(Draft draft) {
    draft.warnings.addAll(findings.warnings);
    draft.unapplied.addAll(findings.unapplied);
  }
}
