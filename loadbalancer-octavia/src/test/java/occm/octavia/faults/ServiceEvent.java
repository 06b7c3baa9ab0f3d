package occm.octavia.faults;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import occm.core.model.Service;
import occm.core.rig.ApiServer;
import occm.core.rig.ServiceDraft;
import occm.octavia.faults.check.CloudState;
import occm.octavia.faults.check.DesiredService;
import occm.octavia.faults.check.GroundTruth.Creator;
import occm.octavia.faults.check.Setup.Option;

/** What users and their tools do to Services. */
interface ServiceEvent extends Event {
  String ID = "load-balancer-id";
  List<String> WRITTEN_BACK =
      Stream.of(
              ID,
              "load-balancer-address",
              "bound-to",
              "bound-region",
              "moving-from",
              "applied-tags",
              "applied-spec",
              "replaced",
              "refused",
              "abandoned-ports")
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
            .floatingIp(Creator.USER_PROVIDED, "", "mine")
            .ifPresent(ip -> env.kube.create(draft(service).at(ip.text("floating_ip_address"))));
      }
    }
  }

  /** With {@code spec.loadBalancerIP} naming the floating IP that another Service has now. */
  record CreateAtAddressOf(String service, String other) implements ServiceEvent {
    @Override
    public void apply(Environment env) {
      ServiceResources.of(env, other)
          .filter(
              resources ->
                  env.kube.find(service).isEmpty() && env.truth.isOurs(resources.balancer()))
          .flatMap(resources -> resources.cloud().floatingIpOn(resources.balancer()))
          .ifPresent(ip -> env.kube.create(draft(service).at(ip.text("floating_ip_address"))));
    }
  }

  /** With {@code port-id} naming a port of the user's. */
  record CreateOnOwnPort(String service) implements ServiceEvent {
    @Override
    public void apply(Environment env) {
      if (env.kube.find(service).isEmpty()) {
        new OpenStackUser(env)
            .create(
                Creator.USER_PROVIDED,
                "ports",
                "{'port':{'network_id':'%s'}}",
                env.cloud.topology().privateNetworkId())
            .ifPresent(port -> env.kube.create(draft(service).with("port-id", port.id())));
      }
    }
  }

  /** It is IPv4 if the Nodes have no IPv6 addresses. */
  record CreateIpv6(String service) implements ServiceEvent {
    @Override
    public void apply(Environment env) {
      if (env.kube.find(service).isEmpty()) {
        env.kube.create(env.setup.has(Option.DUAL_STACK) ? draft(service).ipv6() : draft(service));
      }
    }
  }

  /**
   * While no controller runs, the Service is restored from a backup. It has a new UID and no
   * status, and the user tells it to adopt its load balancer.
   */
  record RestoreAndAdopt(String service) implements ServiceEvent {
    @Override
    public void apply(Environment env) {
      var resources =
          ServiceResources.of(env, service)
              .filter(found -> !env.truth.joinable.contains(found.balancer().id()))
              // The checks know an in-tree load balancer only by the UID in its name.
              .filter(found -> found.balancer().text("name").startsWith("kube_service_"));
      live(env, service)
          .filter(
              old ->
                  resources.isPresent()
                      && new DesiredService(old).reason().equals("Ready")
                      && !env.truth.moving.contains(old.uid()))
          .ifPresent(
              old -> {
                env.stop();
                env.kube.setFinalizers(service, List.of());
                env.kube.delete(service);
                var restored = env.kube.create(draft(service));
                var uid = restored.uid();
                env.kube.put(
                    new Service(
                        old.name(),
                        uid,
                        "",
                        restored.created(),
                        false,
                        List.of(),
                        old.annotations(),
                        old.spec(),
                        List.of(),
                        Optional.empty()));
                var id = resources.orElseThrow().balancer().id();
                env.kube.edit(service, draft -> draft.with("adopt", id));
                env.truth.holders.replace(id, uid);
                env.truth.pinned.put(
                    uid, env.truth.pinned.getOrDefault(old.uid(), new HashSet<>()));
              });
    }
  }

  record Edit(String service, ServiceField field, int variant) implements ServiceEvent {
    @Override
    public void apply(Environment env) {
      // A paused Service that is being deleted has to be resumed.
      (field == ServiceField.MODE ? env.kube.find(service) : live(env, service))
          .filter(old -> field != ServiceField.INTERNAL || old.spec().loadBalancerIp().isEmpty())
          .filter(_ -> field.appliesTo(env.setup))
          .ifPresent(
              old -> {
                env.kube.edit(service, draft -> field.set(env, draft, service, variant));
                PodEvent.publish(env, service, env.kube.podsOf(service));
                boolean changed = !env.kube.get(service).annotations().equals(old.annotations());
                // With IPv6 first, dual-stack decides whether there is a floating IP.
                if (changed
                    && (field == ServiceField.INTERNAL
                        || (field == ServiceField.DUAL_STACK
                            && new DesiredService(old).isIpv6()))) {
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
          Histories.ALL_SERVICES.contains(host)
              ? ServiceResources.of(env, host).map(resources -> resources.balancer().id())
              : env.otherCluster.shareable(host);
      if (id.isPresent() && !service.equals(host)) {
        new Create(service).apply(env);
        live(env, service)
            .filter(
                guest ->
                    guest.spec().loadBalancerIp().isEmpty()
                        && !isInGroup(env, service)
                        && new DesiredService(guest).annotation("port-id").isEmpty())
            .ifPresent(
                guest -> {
                  env.kube.edit(service, draft -> draft.with(ID, id.get()));
                  env.truth.joinable.add(id.get());
                  env.truth.shares.put(guest.uid(), id.get());
                  env.truth.moving.add(guest.uid());
                });
      }
    }

    /** A group, also one that it is still leaving, overrides the ID. */
    private static boolean isInGroup(Environment env, String service) {
      var desired = new DesiredService(env.kube.get(service));
      var facts = env.facts();
      return !desired.group().isEmpty()
          || facts.balancersOf(desired).stream()
              .anyMatch(balancer -> facts.joinedByGroup(desired, balancer));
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
                  CloudState.of(env.cloud).balancer(token).stream()
                      .flatMap(balancer -> balancer.vips().stream())
                      .filter(vip -> vip.contains(":"))
                      .forEach(env.truth.givenUp::add);
                  if (token.equals(address)
                      || env.truth.joinable.contains(token)
                      || env.truth.takenAway.contains(address)) {
                    env.truth.moving.add(old.uid());
                  }
                }
              });
    }
  }

  /** Each Service on the load balancer of this one asks for a rebuild. */
  record RecreateAll(String service) implements ServiceEvent {
    @Override
    public void apply(Environment env) {
      var id = ServiceResources.of(env, service).map(resources -> resources.balancer().id());
      Histories.ALL_SERVICES.stream()
          .filter(
              other ->
                  id.isPresent()
                      && ServiceResources.of(env, other)
                          .map(resources -> resources.balancer().id())
                          .equals(id))
          .toList()
          .forEach(other -> new Recreate(other).apply(env));
    }
  }

  /** Every Service loses {@code recreate}. */
  record Withdraw() implements ServiceEvent {
    @Override
    public void apply(Environment env) {
      Histories.ALL_SERVICES.stream()
          .filter(name -> live(env, name).isPresent())
          .forEach(name -> env.kube.edit(name, draft -> draft.without("recreate")));
    }
  }

  /**
   * A tool removes each annotation that the manifest lacks: once, or also from every later write.
   */
  record Strip(boolean always) implements ServiceEvent {
    @Override
    public void apply(Environment env) {
      env.truth.annotationsWereStripped = true;
      env.truth.abandonedPorts.annotationsStripped();
      env.truth.interrupted.clear();
      for (var service : env.kube.services()) {
        env.kube.edit(
            service.name().toString(),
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

  static Optional<Service> live(Environment env, String name) {
    return env.kube.find(name).filter(service -> !service.deleting());
  }
}
