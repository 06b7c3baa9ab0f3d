package occm.octavia.faults;

import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import occm.core.model.Service;
import occm.core.rig.ApiServer;
import occm.core.rig.ServiceDraft;
import occm.octavia.faults.check.GroundTruth.Creator;

/** What users and their tools do to Services. */
interface ServiceEvent extends Event {
  String ID = "load-balancer-id";
  List<String> WRITTEN_BACK =
      Stream.of(
              ID,
              "load-balancer-address",
              "bound-to",
              "moving-from",
              "applied-tags",
              "applied-spec")
          .map(ServiceDraft::full)
          .toList();

  static ServiceDraft draft(String name) {
    return ServiceDraft.aService(name).tcp(ServiceField.firstPort(name));
  }

  record Create(String service) implements ServiceEvent {
    @Override
    public void apply(Environment env) {
      if (env.kube.find(service).isEmpty()) {
        env.kube.create(draft(service));
      }
    }
  }

  /** With {@code spec.loadBalancerIP} naming a floating IP of the user's. */
  record CreateAtOwnAddress(String service) implements ServiceEvent {
    @Override
    public void apply(Environment env) {
      if (env.kube.find(service).isEmpty()) {
        new OpenStackUser(env)
            .floatingIp(Creator.USER_FLOATING_IP, "", "mine")
            .ifPresent(ip -> env.kube.create(draft(service).at(ip.text("floating_ip_address"))));
      }
    }
  }

  record Edit(String service, ServiceField field, int variant) implements ServiceEvent {
    @Override
    public void apply(Environment env) {
      live(env, service)
          .filter(
              old ->
                  field.isSupportedBy(env.setup)
                      && (field != ServiceField.INTERNAL || old.spec().loadBalancerIp().isEmpty()))
          .ifPresent(
              old -> {
                env.kube.edit(service, draft -> field.set(draft, service, variant));
                boolean changed = !env.kube.get(service).annotations().equals(old.annotations());
                if (field == ServiceField.INTERNAL && changed) {
                  env.truth.moving.add(old.uid());
                }
              });
    }
  }

  record Delete(String service) implements ServiceEvent {
    @Override
    public void apply(Environment env) {
      live(env, service).ifPresent(_ -> env.kube.delete(service));
    }
  }

  /** The host is another Service, {@code hand} or {@code neighbour}. */
  record Share(String service, String host) implements ServiceEvent {
    @Override
    public void apply(Environment env) {
      var id =
          Histories.SERVICES.contains(host)
              ? ServiceResources.of(env, host).map(resources -> resources.balancer().id())
              : env.otherCluster.shareable(host);
      if (id.isPresent() && !service.equals(host)) {
        new Create(service).apply(env);
        live(env, service)
            .filter(guest -> guest.spec().loadBalancerIp().isEmpty())
            .ifPresent(
                guest -> {
                  env.kube.edit(service, draft -> draft.with(ID, id.get()));
                  env.truth.joinable.add(id.get());
                  env.truth.shares.put(guest.uid(), id.get());
                  env.truth.moving.add(guest.uid());
                });
      }
    }
  }

  record Unshare(String service) implements ServiceEvent {
    @Override
    public void apply(Environment env) {
      live(env, service)
          .filter(guest -> env.truth.shares.remove(guest.uid()) != null)
          .ifPresent(
              guest -> {
                env.kube.edit(service, draft -> draft.without(ID));
                env.truth.moving.add(guest.uid());
              });
    }
  }

  /** Names its load balancer, or if there is none, gives up its address. */
  record Recreate(String service) implements ServiceEvent {
    @Override
    public void apply(Environment env) {
      live(env, service)
          .ifPresent(
              old -> {
                var address = env.truth.addresses.getOrDefault(old.uid(), "");
                var token =
                    ServiceResources.of(env, service)
                        .map(resources -> resources.balancer().id())
                        .orElse(address);
                if (!token.isEmpty()) {
                  env.kube.edit(service, draft -> draft.with("recreate", token));
                  if (token.equals(address)
                      || env.truth.joinable.contains(token)
                      || env.truth.takenAway.contains(address)) {
                    env.truth.moving.add(old.uid());
                  }
                }
              });
    }
  }

  /**
   * A tool removes each annotation that the manifest lacks: once, or also from every later write.
   */
  record Strip(boolean always) implements ServiceEvent {
    @Override
    public void apply(Environment env) {
      env.truth.annotationsWereStripped = true;
      for (var service : env.kube.services()) {
        env.kube.edit(
            service.name().name(),
            draft -> {
              unlisted(env, service).forEach(draft::without);
              return draft;
            });
      }
      if (always) {
        env.truth.annotationsNeverStick = true;
        env.kube.admission =
            service -> {
              var annotations = new TreeMap<>(service.annotations());
              unlisted(env, service).forEach(annotations::remove);
              return ApiServer.copy(
                  service,
                  service.deleting(),
                  service.finalizers(),
                  annotations,
                  service.ingress(),
                  service.condition());
            };
      }
    }

    private static List<String> unlisted(Environment env, Service service) {
      return WRITTEN_BACK.subList(
          env.truth.shares.containsKey(service.uid()) ? 1 : 0, WRITTEN_BACK.size());
    }
  }

  private static Optional<Service> live(Environment env, String name) {
    return env.kube.find(name).filter(service -> !service.deleting());
  }
}
