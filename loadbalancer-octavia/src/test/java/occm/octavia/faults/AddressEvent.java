package occm.octavia.faults;

import java.util.HashSet;
import java.util.Optional;
import occm.core.model.Service;
import occm.octavia.faults.check.CloudState;
import occm.octavia.faults.check.DesiredService;
import occm.octavia.faults.check.GroundTruth.Creator;
import occm.octavia.faults.check.Item;

/** What users do to keep, move or add a Service's address. */
interface AddressEvent extends Event {
  enum To {
    /** The annotation is removed. */
    NOTHING,
    /** A floating IP that the user allocates for it. */
    USERS,
    /** The one that it has now. */
    ITS_OWN,
    ANOTHER_SERVICES,
    /** That of a load balancer made by hand. */
    A_STRANGERS,
    /** An address that only an administrator could allocate. */
    UNALLOCATED
  }

  /** Sets {@code floating-ip}. */
  record Pin(String service, To to) implements AddressEvent {
    @Override
    public void apply(Environment env) {
      var stored = ServiceEvent.live(env, service);
      if (stored.isEmpty()) {
        return;
      }
      var address =
          switch (to) {
            case NOTHING -> Optional.<String>empty();
            case USERS ->
                new OpenStackUser(env)
                    .floatingIp(Creator.USER_PROVIDED, "", "mine")
                    .map(ip -> ip.text("floating_ip_address"));
            case ITS_OWN -> floatingIpOf(env, service);
            case ANOTHER_SERVICES ->
                Histories.SERVICES.stream()
                    .filter(other -> !other.equals(service))
                    .flatMap(other -> floatingIpOf(env, other).stream())
                    .findFirst();
            case A_STRANGERS ->
                env.otherCluster
                    .shareable("hand")
                    .flatMap(
                        id -> {
                          var cloud = CloudState.of(env.cloud);
                          return cloud.balancer(id).flatMap(cloud::floatingIpOn);
                        })
                    .map(ip -> ip.text("floating_ip_address"));
            case UNALLOCATED -> Optional.of("203.0.113.200");
          };
      env.kube.edit(
          service,
          draft ->
              address
                  .map(one -> draft.with(DesiredService.FLOATING_IP, one))
                  .orElseGet(() -> draft.without(DesiredService.FLOATING_IP)));
      address.ifPresent(
          env.truth.pinned.computeIfAbsent(stored.get().uid(), _ -> new HashSet<>())::add);
    }

    private static Optional<String> floatingIpOf(Environment env, String service) {
      return ServiceResources.of(env, service)
          .filter(resources -> env.truth.isOurs(resources.balancer()))
          .flatMap(resources -> resources.cloud().floatingIpOn(resources.balancer()))
          .map(ip -> ip.text("floating_ip_address"));
    }
  }

  /** A new Service adopts a protected load balancer whose own Service has gone. */
  record AdoptProtected(String service) implements AddressEvent {
    @Override
    public void apply(Environment env) {
      if (env.kube.find(service).isPresent()) {
        return;
      }
      var uids = env.kube.services().stream().map(Service::uid).toList();
      CloudState.of(env.cloud).balancers().stream()
          .map(Item::id)
          .filter(
              id ->
                  env.truth.protectedIds.contains(id) && !uids.contains(env.truth.holders.get(id)))
          .findFirst()
          .ifPresent(
              id ->
                  env.truth.holders.put(
                      id, env.kube.create(ServiceEvent.draft(service).with("adopt", id)).uid()));
    }
  }
}
