package occm.octavia.plan;

import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Addresses;
import occm.octavia.model.PublishedAddress;
import occm.octavia.model.Status;
import occm.octavia.model.stored.SavedState;
import occm.octavia.model.stored.StateAnnotation;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.Evidence;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;

/** Decides what is saved on an owner about the load balancer that serves it. */
record StatusPlanner(PlanInput input, Draft draft, Claim claim) {
  /** Saves {@code bound-to}, while evidence holds, for load balancers without the owner's UID. */
  void saveBinding() {
    // A guest's tag precedes its listeners, and must be removed even if none is ever created.
    boolean joins =
        claim.namesakeListeners().isEmpty()
            && (!claim.listeners().isEmpty() || draft.errors.isEmpty());
    if (!claim.isHost() && !joins) {
      return;
    }
    var ids = new TreeSet<String>();
    for (var old : input.claims().others()) {
      if (input.saved().boundTo().contains(old.id())
          && new DeletionPlanner(input, draft).isInvolved(old)) {
        ids.add(old.id());
      }
    }
    if (!claim.isHost() || !claim.isProvedBy(Evidence.SERVICE_UID)) {
      ids.add(claim.id());
    }
    draft.save(input.saved().toBind(ids));
  }

  /** The address is the floating IP, or else the first VIP. */
  void publish(String address) {
    var hostname = input.options().hostname();
    var suffix = input.settings().ingressSuffix();
    if (Status.addressIn(hostname, suffix).filter(named -> !named.equals(address)).isPresent()) {
      // In the status, such a name would count as proof that the owner has that address.
      draft.errors.add(
          new Problem(
              Reason.INVALID_SETTING,
              "hostname is \"%s\", which stands for another address than this Service's, %s."
                  .formatted(hostname, address),
              "Use that address in it, or a name outside %s.".formatted(suffix.orElseThrow())));
      return;
    }
    // kube-proxy must not bypass a load balancer that adds the PROXY header.
    boolean proxied = claim.pools().anyMatch(pool -> pool.pool().protocol().startsWith("PROXY"));
    // Nor one that ends or begins TLS, or adds headers.
    boolean changesBytes =
        proxied
            || claim.pools().anyMatch(pool -> pool.pool().tlsEnabled())
            || claim.listeners().stream()
                .anyMatch(
                    one ->
                        one.protocol().equals("TERMINATED_HTTPS")
                            || one.insertHeaders().values().stream()
                                .anyMatch(Boolean::parseBoolean));
    if (hostname.isEmpty() && proxied && suffix.isPresent()) {
      hostname = Status.hostnameOf(address, suffix.get());
    }
    var usual = changesBytes ? "Proxy" : "VIP";
    var ipMode = input.options().ipMode().isEmpty() ? usual : input.options().ipMode();
    if (hostname.isEmpty()) {
      addresses(address).forEach(one -> draft.addresses.add(new PublishedAddress(one, "", ipMode)));
    } else {
      draft.addresses.add(new PublishedAddress("", hostname, ""));
    }
    input.saved().toServeFrom(claim.id(), address).forEach(draft::save);
    // Otherwise the adopt annotation would be in every later backup.
    if (input.spec().target().adopt().equals(claim.id())) {
      draft.save(SavedState.Edit.removing(StateAnnotation.ADOPT));
    }
    // Until the status has the new address, only moving-from shows the old was given up.
    if (draft.addresses.stream().allMatch(input.status()::publishes)) {
      draft.save(SavedState.Edit.removing(StateAnnotation.MOVING_FROM));
    } else if (input.saved().move().isPresent()) {
      draft.awaitsPublication = true;
    }
  }

  /** In the order of the Service's families. */
  private List<String> addresses(String first) {
    var root = claim.loadBalancer();
    var second =
        input.spec().isDualStack()
            ? Addresses.vipOf(root, IpFamily.IPV6).stream()
            : Stream.<String>empty();
    var all = Stream.concat(Stream.of(first), second).toList();
    return input.members().family() == IpFamily.IPV4 ? all : all.reversed();
  }
}
