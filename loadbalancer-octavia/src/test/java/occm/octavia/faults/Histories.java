package occm.octavia.faults;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import occm.core.safety.Mode;
import occm.octavia.faults.ApiFault.Calls;
import occm.octavia.faults.check.Setup;
import occm.octavia.faults.check.Setup.Option;
import occm.sim.Fault;
import occm.sim.model.Quota;
import occm.sim.octavia.ChildKind;

/** Generates a history from a seed. */
final class Histories {
  static final List<String> SERVICES = List.of("web", "api", "db");
  private static final List<String> NODES = List.of("a", "b", "c");
  private static final List<Fault> FAULTS =
      List.of(
          new Fault.Status(409),
          new Fault.Status(429, Duration.ofSeconds(7)),
          new Fault.Status(500),
          new Fault.Status(503),
          new Fault.Status(403),
          new Fault.GatewayPage(404),
          new Fault.GatewayPage(502),
          new Fault.GatewayPageAfterCommit(504),
          new Fault.Outage(),
          new Fault.Hang(),
          new Fault.CutOff(),
          new Fault.AnswerLost(),
          new Fault.Slow(Duration.ofSeconds(90)));
  private static final List<Quota> QUOTAS =
      List.of(
          Quota.FLOATING_IPS,
          Quota.SECURITY_GROUPS,
          Quota.SECURITY_GROUP_RULES,
          Quota.LOAD_BALANCERS,
          Quota.LISTENERS,
          Quota.POOLS,
          Quota.MEMBERS,
          Quota.HEALTH_MONITORS);

  private final SplittableRandom random;

  private Histories(long seed) {
    random = new SplittableRandom(seed);
  }

  static History of(long seed) {
    var generator = new Histories(seed);
    var setup = new Setup(generator.provider(), generator.options());
    var events = new ArrayList<Event>(List.of(generator.newService("web")));
    for (int steps = generator.random.nextInt(6, 20); steps > 0; steps--) {
      if (!generator.oneIn(3)) {
        // Mostly too short for the controller to finish, and now and then past a drift check.
        events.add(new Event.Wait(generator.pick(0, 1, 2, 3, 5, 8, 15, 15, 30, 130)));
      }
      events.add(generator.event());
    }
    return new History(seed, setup, events);
  }

  private Setup.Provider provider() {
    return oneIn(3)
        ? pick(Setup.Provider.OVN, Setup.Provider.DEFAULT_OVN, Setup.Provider.OLD_AMPHORA)
        : Setup.Provider.AMPHORA;
  }

  private List<Option> options() {
    return Stream.of(Option.values())
        .filter(
            option ->
                oneIn(
                    switch (option) {
                      case MONITORS, GROUPS -> 2;
                      case ROUTES, UNCHECKED_CERTIFICATES, DUAL_STACK -> 3;
                      case SERIAL_CALLS, NO_CASCADE -> 5;
                    }))
        .toList();
  }

  private Event event() {
    return switch (random.nextInt(24)) {
      case 0, 1 -> newService(service());
      case 2, 3, 4 ->
          new ServiceEvent.Edit(service(), pick(ServiceField.values()), random.nextInt(3));
      case 5 ->
          new ServiceEvent.Edit(
              service(),
              pick(ServiceField.INTERNAL, ServiceField.RANGES, ServiceField.PORTS),
              random.nextInt(3));
      case 6 -> new ServiceEvent.Delete(service());
      case 7 ->
          new ServiceEvent.Share(
              pick(SERVICES), pick("web", "web", "web", "api", "hand", "neighbour"));
      case 8 ->
          pick(
              new ServiceEvent.Unshare(pick(SERVICES)),
              new ServiceEvent.Recreate(service()),
              new ServiceEvent.RestoreAndAdopt(service()),
              new ServiceEvent.Strip(oneIn(3)));
      case 9, 10 -> nodeChurn();
      case 11, 12 -> new ByHand(service(), pick(ByHand.Change.values()));
      case 13, 14 ->
          new ProcessFault.AtWrite(random.nextInt(1, 8), pick(ProcessFault.WriteFault.values()));
      case 15 -> processFault();
      case 16, 17 -> apiFault();
      case 18 ->
          pick(
              new CloudEvent.Incident(service(), pick(CloudEvent.Kind.values())),
              new CloudEvent.NextBootFails(),
              new CloudEvent.OperatorRepairs());
      case 19, 20 ->
          pick(
              new ServiceEvent.Edit(service(), ServiceField.TLS, pick(0, 1, 1, 2)),
              new ServiceEvent.Edit(
                  service(),
                  pick(ServiceField.TLS, ServiceField.HANDLING, ServiceField.MODE),
                  random.nextInt(3)),
              new CloudEvent.DeleteCertificate(service()));
      case 21, 22 ->
          pick(
              new CloudEvent.ChildFails(service(), pick(ChildKind.values())),
              new CloudEvent.NextWritesFail(pick(ChildKind.values()), pick(1, 1, 2, 5)));
      default ->
          pick(
              new OtherCluster.ToggleService(service()),
              new OtherCluster.CreateWithUpstream(pick(SERVICES)),
              new OtherCluster.RestoreFromItsBackup(pick(SERVICES)));
    };
  }

  private Event newService(String service) {
    return switch (random.nextInt(10)) {
      case 0, 1 -> new Inherit(service, pick(Inherit.From.values()));
      case 2 -> new ServiceEvent.CreateAtOwnAddress(service);
      case 3 -> new ServiceEvent.CreateOnOwnPort(service);
      case 4, 5, 6 -> new ServiceEvent.CreateIpv6(service);
      case 7 ->
          service.equals("web")
              ? new ServiceEvent.Create(service)
              : new ServiceEvent.CreateAtAddressOf(service, "web");
      default -> new ServiceEvent.Create(service);
    };
  }

  private Event nodeChurn() {
    return switch (random.nextInt(7)) {
      case 0, 1 -> new NodeEvent.Join(pick("b", "c"));
      case 2, 3 -> new NodeEvent.ChangeNode(pick("b", "b", "c"), pick(NodeEvent.Change.values()));
      case 4, 5 -> new NodeEvent.Label(pick(NODES), pick(NodeEvent.EXCLUDED, "edge"), !oneIn(4));
      default -> new RouteDrift(pick(NODES), pick(RouteDrift.Change.values()));
    };
  }

  private Event processFault() {
    int seconds = pick(3, 10, 40);
    return pick(
        new ProcessFault.Restart(),
        new ProcessFault.StaleCache(seconds),
        new ProcessFault.StaleCache(seconds),
        new ProcessFault.ApiServerRestart(seconds),
        new ProcessFault.WrongProject(seconds),
        new ProcessFault.SetMode(pick(Mode.values())));
  }

  private Event apiFault() {
    return switch (random.nextInt(12)) {
      case 0 -> new ApiFault.KeystoneOutage(pick(10, 100));
      case 1 -> new ApiFault.TokensExpire(pick(90, 3600));
      case 2, 3 -> new ApiFault.QuotaSet(pick(QUOTAS), random.nextInt(3));
      case 4 -> pick(new ApiFault.SmallPages(2), new ApiFault.ServersHidden(60));
      case 5 ->
          new ApiFault.Failing(
              Calls.CREATES,
              pick(1, 2),
              1,
              new Fault.LateCommit(Duration.ofSeconds(pick(70, 100))));
      default ->
          new ApiFault.Failing(
              pick(Calls.values()), pick(1, 1, 2, 3), pick(1, 2, 5, 12), pick(FAULTS));
    };
  }

  /** Mostly the same one, so that events collide. */
  private String service() {
    return pick("web", "web", "web", "web", "api", "api", "db");
  }

  private boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
