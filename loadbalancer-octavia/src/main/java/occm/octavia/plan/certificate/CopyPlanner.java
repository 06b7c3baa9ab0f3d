package occm.octavia.plan.certificate;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.spec.Handling;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.step.Action;
import occm.octavia.model.step.CertificateAction;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Ref;
import occm.octavia.model.step.Step;
import occm.octavia.model.stored.StoredCertificate;
import occm.octavia.model.tls.SecretUse;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.openstack.barbican.Certificate;
import org.jspecify.annotations.Nullable;

/** Stores a Secret in Barbican before a step needs it, and deletes the copy once none does. */
public record CopyPlanner(PlanInput input, Draft draft) {
  /**
   * Nothing but members may change first, since a listener may be deleted for one that needs the
   * copy.
   */
  public void store() {
    var copies = new Copies(input);
    var needed =
        draft.steps.stream().flatMap(step -> standInsOf(step.action())).distinct().toList();
    if (needed.isEmpty()) {
      return;
    }
    Predicate<Step> waits =
        step ->
            step.is(OctaviaAction.class)
                && !(step.action() instanceof OctaviaAction.MemberWrite write
                    && write.target() instanceof Ref.Existing);
    var stores =
        needed.stream()
            .flatMap(
                use ->
                    copies
                        .bundleOf(use)
                        .<Action>map(
                            bundle ->
                                new CertificateAction.Store(
                                    StoredCertificate.nameOf(input.names(), use, bundle),
                                    use,
                                    bundle))
                        .stream())
            .toList();
    if (stores.size() == needed.size()
        && copies.listing().access().state() == Certificate.State.USABLE) {
      draft.addBefore(draft.steps.stream().filter(waits).toList(), stores);
      return;
    }
    draft.drop(waits, _ -> false);
    if (draft.errors.isEmpty()) {
      draft.errors.add(
          new Problem(
              Reason.CERTIFICATE_UNAVAILABLE,
              "Secret %s has no copy in Barbican, and none can be stored."
                  .formatted(needed.getFirst().name()),
              "Name it in tls-secrets, or remove the reference to it."));
    }
  }

  /** Only once Octavia has shown that each listener and pool has applied what it has. */
  public void deleteUnused() {
    var claims = input.claims().all();
    if (draft.pending.isPresent()
        || draft.steps.stream().anyMatch(step -> !draft.isRoutine(step))
        || claims.stream()
            .anyMatch(
                claim ->
                    claim.loadBalancer().isPending()
                        || claim.listeners().stream().anyMatch(listener -> !listener.isActive())
                        || claim.pools().anyMatch(pool -> pool.pool().isInError()))) {
      return;
    }
    var copies = new Copies(input);
    var access = copies.listing().access();
    if (input.deleting() && access.state() == Certificate.State.UNREACHABLE) {
      draft.errors.add(
          new Problem(
              Reason.CERTIFICATE_UNAVAILABLE,
              "Barbican may have copies of the Service's Secrets, and could not be asked: "
                  + access.detail(),
              ""));
    }
    var wanted =
        Stream.concat(
                input.request().secrets().keySet().stream().map(SecretUse::standIn),
                Stream.concat(
                        input.listeners().stream().map(ListenerSpec::handling),
                        input.saved().replaced().listeners().values().stream())
                    .flatMap(Handling::references))
            .filter(_ -> !input.deleting())
            .map(copies::referenceOf)
            .toList();
    copies.all().stream()
        .filter(one -> !copies.isInUse(one) && wanted.stream().noneMatch(one::isAt))
        .forEach(one -> draft.add(new CertificateAction.Delete(one)));
  }

  private static Stream<SecretUse> standInsOf(Action action) {
    return switch (action) {
      case OctaviaAction.CreateLoadBalancer create -> standInsIn("", create.fields());
      case OctaviaAction.Create create -> standInsIn("", create.fields());
      case OctaviaAction.Update update ->
          update.changes().stream().flatMap(one -> standInsIn(one.field(), one.to()));
      default -> Stream.empty();
    };
  }

  private static Stream<SecretUse> standInsIn(String field, @Nullable Object value) {
    return switch (value) {
      case String text when field.contains("_container_ref") -> SecretUse.of(text).stream();
      case List<?> items when !field.equals("members") ->
          items.stream().flatMap(item -> standInsIn(field, item));
      case Map<?, ?> fields ->
          fields.entrySet().stream()
              .flatMap(one -> standInsIn(String.valueOf(one.getKey()), one.getValue()));
      case null, default -> Stream.empty();
    };
  }
}
