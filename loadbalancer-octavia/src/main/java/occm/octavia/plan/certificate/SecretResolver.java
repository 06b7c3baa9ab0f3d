package occm.octavia.plan.certificate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.tls.SecretUse;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.openstack.barbican.Certificate;

/**
 * Decides what becomes of a port whose Secret is not usable: it keeps its last good certificate, or
 * else stays as it is, or else stays closed.
 */
public record SecretResolver(PlanInput input) {
  public PlanInput resolve(Draft findings) {
    var copies = new Copies(input);
    if (input.request().secrets().isEmpty()) {
      return withStandIns(input.listeners(), copies);
    }
    var access = copies.listing().access();
    if (access.state() != Certificate.State.USABLE) {
      findings.errors.add(
          new Problem(
              Reason.CERTIFICATE_UNAVAILABLE,
              "The copies of the Service's Secrets could not be listed: " + access.detail(),
              "Secrets need Barbican, and a role that may store secrets there."));
      return input;
    }
    var listeners = new ArrayList<ListenerSpec>();
    var lacking = new ArrayList<Problem>();
    for (var listener : input.listeners()) {
      var uses =
          listener.handling().references().flatMap(one -> SecretUse.of(one).stream()).toList();
      var unserved =
          uses.stream()
              .filter(use -> copies.chosen(use).isEmpty())
              .flatMap(use -> copies.whyUnusable(use).stream())
              .toList();
      var current =
          input.claims().all().stream()
              .flatMap(
                  claim ->
                      claim.listenerOn(listener.key()).map(claim.observed()::handlingOf).stream())
              .findFirst();
      var effect =
          unserved.isEmpty()
              ? " The last good certificate serves on."
              : " So %s %s."
                  .formatted(
                      listener.key(), current.isPresent() ? "stays as it was" : "is not opened");
      uses.stream()
          .flatMap(use -> copies.whyUnusable(use).stream())
          .forEach(
              why ->
                  (unserved.isEmpty() ? findings.unapplied : lacking)
                      .add(why.reworded(why.cause() + effect, why.fix())));
      (unserved.isEmpty() ? Optional.of(listener) : current.map(listener::handledAs))
          .ifPresent(listeners::add);
    }
    // The other ports open, since an ACME challenge for the Secret may have to come through one.
    boolean blocks =
        listeners.isEmpty()
            || input
                .target()
                .filter(claim -> claim.id().equals(input.spec().target().recreate()))
                .isPresent();
    (blocks ? findings.errors : findings.unapplied).addAll(lacking);
    findings.warnings.addAll(findings.unapplied);
    return withStandIns(listeners.isEmpty() ? input.listeners() : listeners, copies);
  }

  /** What is kept or put back has references, and the checks must know the owner's own copies. */
  private PlanInput withStandIns(List<ListenerSpec> listeners, Copies copies) {
    UnaryOperator<String> standIn =
        text ->
            text.isEmpty()
                ? text
                : copies.all().stream()
                    .filter(one -> one.isAt(text))
                    .findFirst()
                    .map(one -> one.use().standIn())
                    .orElse(text);
    var all =
        listeners.stream()
            .map(
                one -> {
                  var handling = one.handling().withReferences(standIn);
                  return handling.equals(one.handling()) ? one : one.handledAs(handling);
                })
            .toList();
    return all.equals(input.listeners()) ? input : input.with(input.spec().withListeners(all));
  }
}
