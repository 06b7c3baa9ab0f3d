package occm.octavia.faults;

import java.util.List;
import occm.core.model.Service;
import occm.core.rig.ServiceDraft;
import occm.core.service.ServiceController;
import occm.octavia.faults.ProcessFault.WriteFault;
import occm.octavia.faults.check.DesiredService;
import occm.octavia.faults.check.RegionCheck;
import occm.sim.Fault;

/** What happens only with {@link SecondRegion}. */
interface RegionEvent extends Event {
  /**
   * The Service that moves. In the intruder's namespace, the other checks count its resources as a
   * stranger's, which it alone may touch, and leave the rest to {@link RegionCheck}.
   */
  String TRAVELLER = Intruder.NAMESPACE + "/traveller";

  /** Created in one region while the other is down. */
  String NEWCOMER = Intruder.NAMESPACE + "/newcomer";

  List<String> TRAVELLERS = List.of(TRAVELLER, NEWCOMER);
  String TYPO = "tow";

  /** Asks for a region, and creates the Service if need be. The empty name is the first region. */
  record Place(String service, String region) implements RegionEvent {
    @Override
    public void apply(Environment env) {
      if (env.kube.find(service).isEmpty()) {
        env.kube.create(ServiceDraft.aService(service).tcp(RegionCheck.PORT));
      }
      ServiceEvent.live(env, service)
          .filter(old -> !isUntraceable(env, old))
          .ifPresent(
              _ ->
                  env.kube.edit(
                      service,
                      draft ->
                          region.isEmpty()
                              ? draft.without("region")
                              : draft.with("region", region)));
    }

    /** Nothing on the Service shows that its load balancer was begun, so no region is searched. */
    private boolean isUntraceable(Environment env, Service old) {
      return env.truth.annotationsWereStripped
          && new DesiredService(old).annotation("bound-region").isEmpty()
          && old.ingress().isEmpty()
          && old.condition()
              .filter(
                  shown ->
                      !shown.equals(ServiceController.TAKEN_UP)
                          && !shown.reason().equals("UnknownRegion"))
              .isEmpty()
          && !env.two.check.leftOf(service).isEmpty();
    }
  }

  /** Sets the traveller's {@code recreate} to the ID of its load balancer. */
  record Confirm() implements RegionEvent {
    @Override
    public void apply(Environment env) {
      ServiceEvent.live(env, TRAVELLER)
          .flatMap(_ -> env.two.check.balancerOf(TRAVELLER))
          .ifPresent(
              id -> {
                env.two.check.confirmed.add(id);
                env.kube.edit(TRAVELLER, draft -> draft.with("recreate", id));
              });
    }
  }

  /** Gives any Service a region that does not exist, until the faults end. */
  record Mistype(String service) implements RegionEvent {
    @Override
    public void apply(Environment env) {
      ServiceEvent.live(env, service)
          .ifPresent(_ -> env.kube.edit(service, draft -> draft.with("region", TYPO)));
    }
  }

  record Outage(String region, int seconds) implements RegionEvent {
    @Override
    public void apply(Environment env) {
      var until = env.time.instant().plusSeconds(seconds);
      env.two
          .check
          .cloudOf(region)
          .faults()
          .always(call -> call.time().isBefore(until), new Fault.Outage());
    }
  }

  static Event move(String region) {
    return new Event.Together(List.of(new Place(TRAVELLER, region), new Confirm()));
  }

  static List<Event> opening(Choices random) {
    boolean inTwo = random.oneIn(2);
    return List.of(
        new Place(TRAVELLER, inTwo ? RegionCheck.TWO : ""),
        new Event.Wait(random.pick(0, 2, 15, 15)),
        new Place(TRAVELLER, inTwo ? "" : RegionCheck.TWO),
        new Event.Wait(random.pick(0, 2)),
        new ProcessFault.AtWrite(random.between(1, 16), random.pick(WriteFault.values())),
        random.oneIn(3) ? any(random) : new Confirm());
  }

  static Event any(Choices random) {
    var region = random.pick(RegionCheck.TWO, RegionCheck.TWO, "", RegionCheck.ONE, TYPO);
    return switch (random.below(12)) {
      case 0, 1, 2 -> new Place(TRAVELLER, region);
      case 3, 4, 5 -> move(region);
      case 6 -> new Confirm();
      case 7, 8 ->
          new Outage(
              random.pick(RegionCheck.TWO, RegionCheck.TWO, RegionCheck.ONE),
              random.pick(10, 40, 200));
      case 9 -> new Mistype(random.service());
      case 10 -> new ServiceEvent.Strip(random.oneIn(3));
      default -> new ServiceEvent.Delete(TRAVELLER);
    };
  }
}
