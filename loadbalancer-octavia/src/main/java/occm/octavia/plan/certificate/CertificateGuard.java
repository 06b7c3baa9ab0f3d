package occm.octavia.plan.certificate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.text.Printable;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.step.FieldChange;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Ref;
import occm.octavia.model.step.Step;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.certificate.CertificateUse.Field;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.openstack.barbican.Barbican;
import occm.openstack.barbican.Certificate;
import occm.openstack.barbican.Certificate.State;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.Octavia.Kind;

/**
 * Holds back the writes that would leave a load balancer stuck. Octavia loads the certificates of
 * all its listeners for nearly any write. If a certificate cannot be loaded, Octavia drops the
 * listener, or its worker dies and the load balancer stays pending for good.
 */
public record CertificateGuard(PlanInput input, Draft draft) {
  private record Unloadable(Listener listener, CertificateUse use, Certificate found) {}

  public void apply() {
    if (!input.settings().checkCertificates()) {
      return;
    }
    for (var claim : input.claims().all()) {
      if (emptyBeforeDeleting(claim)) {
        continue;
      }
      boolean written = draft.steps.stream().anyMatch(step -> isUnsafe(step, claim));
      boolean serves =
          !input.deleting() && input.staying().map(Claim::id).equals(Optional.of(claim.id()));
      if (written || serves) {
        guard(claim, written);
      }
    }
  }

  /**
   * Octavia also loads a listener's own certificates to delete it, so a missing one is first taken
   * off. The pool goes with it, or the port would pass plain text meanwhile.
   */
  private boolean emptyBeforeDeleting(Claim claim) {
    for (var listener : claim.observed().listeners()) {
      var target = new Ref.Existing(listener.id());
      if (draft.steps.stream()
              .anyMatch(
                  step ->
                      step.action() instanceof OctaviaAction.Delete delete
                          && delete.target().equals(target))
          && CertificateUse.of(listener, claim).stream()
              .anyMatch(use -> use.isOfServer() && stateOf(use).state() == State.MISSING)) {
        var changes =
            Stream.of(
                new FieldChange(Field.DEFAULT.inOctavia, listener.defaultTlsContainerRef(), null),
                new FieldChange(Field.SNI.inOctavia, listener.sniContainerRefs(), List.of()),
                new FieldChange("client_authentication", listener.clientAuthentication(), "NONE"),
                new FieldChange("default_pool_id", listener.defaultPoolId(), null));
        draft.drop(step -> step.is(OctaviaAction.class), _ -> false);
        draft.update(
            claim,
            Kind.LISTENER,
            listener.id(),
            ListenerKey.labelOf(listener),
            changes.filter(change -> !change.isResent() && !"".equals(change.from())).toList());
        return true;
      }
    }
    return false;
  }

  private Certificate stateOf(CertificateUse use) {
    return Barbican.Reference.parse(use.reference())
        .map(one -> input.ask(new Lookup.CertificateState(one, false)))
        .orElse(Certificate.USABLE);
  }

  private void guard(Claim claim, boolean written) {
    var unloadable = new ArrayList<Unloadable>();
    for (var listener : claim.observed().listeners()) {
      for (var use : CertificateUse.of(listener, claim)) {
        var found = stateOf(use);
        // A Barbican outage matters only if there is something to write.
        if (found.state() == State.MISSING || (found.state() == State.UNREACHABLE && written)) {
          unloadable.add(new Unloadable(listener, use, found));
        }
      }
    }
    if (unloadable.isEmpty()) {
      return;
    }
    holdBack(
        claim,
        unloadable.stream()
            .filter(one -> one.found().state() == State.MISSING)
            .map(Unloadable::use)
            .toList());
    for (var one : unloadable) {
      if (draft.steps.stream().noneMatch(step -> cures(step, List.of(one.use())))) {
        draft.errors.add(problem(claim, one.listener(), one.use(), one.found()));
      }
    }
  }

  /** A write that removes all of a listener's or pool's missing certificates always runs. */
  private void holdBack(Claim claim, List<CertificateUse> missing) {
    draft.drop(
        step -> isUnsafe(step, claim) || (step.is(OctaviaAction.Delete.class) && !input.deleting()),
        step -> cures(step, missing));
  }

  private static boolean isUnsafe(Step step, Claim claim) {
    return step.action() instanceof OctaviaAction.Write write
        && write.loadBalancer().equals(claim.ref())
        && switch (write) {
          case OctaviaAction.DeleteLoadBalancer _ -> false;

          case OctaviaAction.Delete delete -> delete.kind() != Kind.LISTENER;
          case OctaviaAction.Create _, OctaviaAction.Update _, OctaviaAction.MemberWrite _ -> true;
        };
  }

  private static boolean cures(Step step, List<CertificateUse> missing) {
    if (!(step.action() instanceof OctaviaAction.Write write
        && write.target() instanceof Ref.Existing(var id))) {
      return false;
    }
    var own = missing.stream().filter(use -> use.resourceId().equals(id)).toList();
    return !own.isEmpty()
        && (write instanceof OctaviaAction.Delete
            || (write instanceof OctaviaAction.Update update
                && own.stream()
                    .allMatch(
                        use -> update.changes().stream().anyMatch(change -> drops(change, use)))));
  }

  private static boolean drops(FieldChange change, CertificateUse use) {
    return change.field().equals(use.field().inOctavia)
        && !(change.to() instanceof List<?> references && references.contains(use.reference()));
  }

  private static Problem problem(
      Claim claim, Listener listener, CertificateUse use, Certificate found) {
    // Whoever knows a reference can use the certificate, so another Service's is not shown.
    boolean own = claim.listeners().contains(listener);
    var subject =
        "The certificate of listener %s%s"
            .formatted(
                ListenerKey.of(listener),
                own ? ", " + Printable.line(use.reference(), 200) + "," : "");
    var held =
        " Nothing is changed, since Octavia would drop the listener or leave the load balancer pending for good.";
    if (found.state() == State.UNREACHABLE) {
      return new Problem(
          Reason.CERTIFICATE_UNAVAILABLE,
          subject + " could not be read" + (own ? ": " + found.detail() : ".") + held,
          "");
    }
    var whose = own ? "" : " on the Service that has that listener";
    return new Problem(
        Reason.CERTIFICATE_MISSING,
        subject + " is no longer in Barbican." + held,
        "Store the certificate again, and set %s%s to the new reference, with the port's suffix if it has one. A Secret's copy is stored again once the Secret is usable."
            .formatted(use.field().setting, whose));
  }
}
