package occm.octavia.faults;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

  /** The one Service of another namespace. */
  static final String BLOG = "blog/cms";

  static final List<String> ALL_SERVICES = List.of("web", "api", "db", BLOG);
  static final List<String> NODES = List.of("a", "b", "c");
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

  private final Choices random;

  private Histories(long seed) {
    random = new Choices(seed);
  }

  static History of(long seed) {
    return new Histories(seed).history(seed);
  }

  private History history(long seed) {
    var drawn = Optional.of(random.pick(Focus.values())).filter(_ -> !random.oneIn(3));
    var focus =
        Optional.ofNullable(System.getProperty("faults.focus")).map(Focus::valueOf).or(() -> drawn);
    var options =
        Stream.concat(options().stream(), focus.stream().flatMap(one -> one.options().stream()));
    var setup = new Setup(provider(), options.distinct().toList());
    var events = new ArrayList<Event>(List.of(newService("web")));
    focus.filter(_ -> !random.oneIn(4)).ifPresent(one -> events.addAll(one.opening(random)));
    for (int steps = random.between(6, 20); steps > 0; steps--) {
      if (!random.oneIn(3)) {
        // Mostly too short for the controller to finish, and now and then past a drift check.
        events.add(new Event.Wait(random.pick(0, 1, 2, 3, 5, 8, 15, 15, 30, 130)));
      }
      events.add(
          focus.filter(_ -> random.oneIn(3)).map(one -> one.event(random)).orElseGet(this::event));
    }
    return new History(seed, setup, events);
  }

  private Setup.Provider provider() {
    return random.oneIn(3)
        ? random.pick(Setup.Provider.OVN, Setup.Provider.DEFAULT_OVN, Setup.Provider.OLD_AMPHORA)
        : Setup.Provider.AMPHORA;
  }

  private List<Option> options() {
    return Stream.of(Option.values())
        .filter(option -> option != Option.SECRETS)
        .filter(
            option ->
                random.oneIn(
                    switch (option) {
                      case MONITORS, GROUPS, POD_MEMBERS, ISOLATION -> 2;
                      case LOCAL_MONITORS, ROUTES, UNCHECKED_CERTIFICATES, DUAL_STACK, DRAIN -> 3;
                      case SERIAL_CALLS, NO_CASCADE, POLICY -> 5;
                      case REGIONS, SECRETS -> 12;
                    }))
        .toList();
  }

  private Event event() {
    return switch (random.below(26)) {
      case 24 -> Focus.intrusion(random);
      case 25 ->
          new TenantEvent.Police(random.pick("default", "default", "blog"), !random.oneIn(4));
      case 0, 1 -> newService(random.service());
      case 2, 3, 4 ->
          new ServiceEvent.Edit(
              random.service(), random.pick(ServiceField.values()), random.below(3));
      case 5 ->
          new ServiceEvent.Edit(
              random.service(),
              random.pick(ServiceField.INTERNAL, ServiceField.RANGES, ServiceField.PORTS),
              random.below(3));
      case 6 -> new ServiceEvent.Delete(random.service());
      case 7 ->
          new ServiceEvent.Share(
              random.pick(SERVICES), random.pick("web", "web", "web", "api", "hand", "neighbour"));
      case 8 ->
          random.pick(
              new ServiceEvent.Unshare(random.pick(SERVICES)),
              new ServiceEvent.Recreate(random.service()),
              new ServiceEvent.RestoreAndAdopt(random.service()),
              new AddressEvent.Pin(random.service(), random.pick(AddressEvent.To.values())),
              new ServiceEvent.Strip(random.oneIn(3)));
      case 9, 10 -> nodeChurn();
      case 11, 12 -> new ByHand(random.service(), random.pick(ByHand.Change.values()));
      case 13, 14 ->
          new ProcessFault.AtWrite(
              random.between(1, 8), random.pick(ProcessFault.WriteFault.values()));
      case 15 -> processFault();
      case 16, 17 -> apiFault();
      case 18 ->
          random.pick(
              new CloudEvent.Incident(random.service(), random.pick(CloudEvent.Kind.values())),
              new CloudEvent.NextBootFails(),
              new CloudEvent.OperatorRepairs());
      case 19, 20 ->
          random.pick(
              new ServiceEvent.Edit(random.service(), ServiceField.TLS, random.pick(0, 1, 1, 2)),
              new ServiceEvent.Edit(
                  random.service(),
                  random.pick(ServiceField.TLS, ServiceField.HANDLING, ServiceField.MODE),
                  random.below(3)),
              new CloudEvent.DeleteCertificate(random.service()));
      case 21, 22 ->
          random.pick(
              new CloudEvent.ChildFails(random.service(), random.pick(ChildKind.values())),
              new CloudEvent.NextWritesFail(
                  random.pick(ChildKind.values()), random.pick(1, 1, 2, 5)));
      default ->
          random.pick(
              new OtherCluster.ToggleService(random.service()),
              new OtherCluster.CreateWithUpstream(random.pick(SERVICES)),
              new OtherCluster.RestoreFromItsBackup(random.pick(SERVICES)));
    };
  }

  private Event newService(String service) {
    return switch (random.below(10)) {
      case 0, 1 -> new Inherit(service, random.pick(Inherit.From.values()));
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
    return switch (random.below(8)) {
      case 0, 1 -> new NodeEvent.Join(random.pick("b", "c"));
      case 2, 3 ->
          new NodeEvent.ChangeNode(
              random.pick("b", "b", "c"), random.pick(NodeEvent.Change.values()));
      case 4, 5 ->
          new NodeEvent.Label(
              random.pick(NODES), random.pick(NodeEvent.EXCLUDED, "edge"), !random.oneIn(4));
      case 6 -> new NodeEvent.Drain(random.pick("b", "c"), random.pick(NodeEvent.Notice.values()));
      default ->
          random.pick(
              new RouteDrift(random.pick(NODES), random.pick(RouteDrift.Change.values())),
              new NodePorts(random.oneIn(3)));
    };
  }

  private Event processFault() {
    int seconds = random.pick(3, 10, 40);
    return random.pick(
        new ProcessFault.Restart(),
        new ProcessFault.StaleCache(seconds),
        new ProcessFault.StaleCache(seconds),
        new ProcessFault.ApiServerRestart(seconds),
        new ProcessFault.WrongProject(seconds),
        new ProcessFault.SetMode(random.pick(Mode.values())));
  }

  private Event apiFault() {
    return switch (random.below(12)) {
      case 0 -> new ApiFault.KeystoneOutage(random.pick(10, 100));
      case 1 -> new ApiFault.TokensExpire(random.pick(90, 3600));
      case 2, 3 -> new ApiFault.QuotaSet(random.pick(QUOTAS), random.below(3));
      case 4 -> random.pick(new ApiFault.SmallPages(2), new ApiFault.ServersHidden(60));
      case 5 ->
          new ApiFault.Failing(
              Calls.CREATES,
              random.pick(1, 2),
              1,
              new Fault.LateCommit(Duration.ofSeconds(random.pick(70, 100))));
      default ->
          new ApiFault.Failing(
              random.pick(Calls.values()),
              random.pick(1, 1, 2, 3),
              random.pick(1, 2, 5, 12),
              random.pick(FAULTS));
    };
  }
}
