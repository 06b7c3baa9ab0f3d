package occm.octavia.faults;

import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import occm.core.model.Service;
import occm.core.rig.ApiServer;
import occm.core.rig.ServiceDraft;
import occm.octavia.faults.check.Ledger.Maker;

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
    return ServiceDraft.aService(name).tcp(Knob.firstPort(name));
  }

  record Create(String service) implements ServiceEvent {
    @Override
    public void happen(Stage stage) {
      if (stage.kube.find(service).isEmpty()) {
        stage.kube.create(draft(service));
      }
    }
  }

  /** With {@code spec.loadBalancerIP} naming a floating IP of the user's. */
  record CreateAtOwnAddress(String service) implements ServiceEvent {
    @Override
    public void happen(Stage stage) {
      if (stage.kube.find(service).isEmpty()) {
        new Hands(stage)
            .floatingIp(Maker.LENT, "", "mine")
            .ifPresent(ip -> stage.kube.create(draft(service).at(ip.text("floating_ip_address"))));
      }
    }
  }

  record Edit(String service, Knob knob, int position) implements ServiceEvent {
    @Override
    public void happen(Stage stage) {
      live(stage, service)
          .filter(
              old ->
                  knob.isOfferedBy(stage.offer)
                      && (knob != Knob.INTERNAL || old.spec().loadBalancerIp().isEmpty()))
          .ifPresent(
              old -> {
                stage.kube.edit(service, draft -> knob.turn(draft, service, position));
                boolean changed = !stage.kube.get(service).annotations().equals(old.annotations());
                if (knob == Knob.INTERNAL && changed) {
                  stage.ledger.moving.add(old.uid());
                }
              });
    }
  }

  record Delete(String service) implements ServiceEvent {
    @Override
    public void happen(Stage stage) {
      live(stage, service).ifPresent(_ -> stage.kube.delete(service));
    }
  }

  /** The host is another Service, {@code hand} or {@code neighbour}. */
  record Share(String service, String host) implements ServiceEvent {
    @Override
    public void happen(Stage stage) {
      var id =
          Histories.SERVICES.contains(host)
              ? Holdings.of(stage, host).map(held -> held.balancer().id())
              : stage.neighbourhood.shareable(host);
      if (id.isPresent() && !service.equals(host)) {
        new Create(service).happen(stage);
        live(stage, service)
            .filter(guest -> guest.spec().loadBalancerIp().isEmpty())
            .ifPresent(
                guest -> {
                  stage.kube.edit(service, draft -> draft.with(ID, id.get()));
                  stage.ledger.joinable.add(id.get());
                  stage.ledger.shares.put(guest.uid(), id.get());
                  stage.ledger.moving.add(guest.uid());
                });
      }
    }
  }

  record Unshare(String service) implements ServiceEvent {
    @Override
    public void happen(Stage stage) {
      live(stage, service)
          .filter(guest -> stage.ledger.shares.remove(guest.uid()) != null)
          .ifPresent(
              guest -> {
                stage.kube.edit(service, draft -> draft.without(ID));
                stage.ledger.moving.add(guest.uid());
              });
    }
  }

  /** Names its load balancer, or if there is none, gives up its address. */
  record Recreate(String service) implements ServiceEvent {
    @Override
    public void happen(Stage stage) {
      live(stage, service)
          .ifPresent(
              old -> {
                var address = stage.ledger.addresses.getOrDefault(old.uid(), "");
                var token =
                    Holdings.of(stage, service).map(held -> held.balancer().id()).orElse(address);
                if (!token.isEmpty()) {
                  stage.kube.edit(service, draft -> draft.with("recreate", token));
                  if (token.equals(address)
                      || stage.ledger.joinable.contains(token)
                      || stage.ledger.takenAway.contains(address)) {
                    stage.ledger.moving.add(old.uid());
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
    public void happen(Stage stage) {
      stage.ledger.annotationsWereStripped = true;
      for (var service : stage.kube.services()) {
        stage.kube.edit(
            service.name().name(),
            draft -> {
              unlisted(stage, service).forEach(draft::without);
              return draft;
            });
      }
      if (always) {
        stage.ledger.annotationsNeverStick = true;
        stage.kube.admission =
            service -> {
              var annotations = new TreeMap<>(service.annotations());
              unlisted(stage, service).forEach(annotations::remove);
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

    private static List<String> unlisted(Stage stage, Service service) {
      return WRITTEN_BACK.subList(
          stage.ledger.shares.containsKey(service.uid()) ? 1 : 0, WRITTEN_BACK.size());
    }
  }

  private static Optional<Service> live(Stage stage, String name) {
    return stage.kube.find(name).filter(service -> !service.deleting());
  }
}
