package occm.octavia.faults;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import occm.core.safety.Mode;
import occm.octavia.faults.Event.Wait;
import occm.octavia.faults.ProcessFault.WriteFault;
import occm.octavia.faults.ServiceEvent.Create;
import occm.octavia.faults.ServiceEvent.Delete;
import occm.octavia.faults.ServiceEvent.Edit;
import occm.octavia.faults.ServiceEvent.Recreate;
import occm.octavia.faults.ServiceEvent.Share;
import occm.octavia.faults.ServiceEvent.Unshare;
import occm.octavia.faults.check.Setup;
import occm.octavia.faults.check.Setup.Option;
import occm.sim.octavia.ChildKind;

/**
 * A change to a settled cluster. Each write that it takes is a crash point.
 *
 * @param reasons why a Service may be not Ready afterwards
 */
record Transition(String name, Setup setup, List<Event> past, Event change, List<String> reasons) {
  private static final Setup FULL = Setup.amphora(Option.MONITORS, Option.GROUPS);
  private static final Setup PLAIN = Setup.amphora();
  private static final Setup SERIAL =
      Setup.amphora(Option.MONITORS, Option.SERIAL_CALLS, Option.NO_CASCADE);
  private static final Setup OVN = Setup.of(Setup.Provider.OVN, Option.GROUPS);
  private static final Setup ROUTED = Setup.amphora(Option.GROUPS, Option.ROUTES);
  private static final Setup UNCHECKED = Setup.amphora(Option.UNCHECKED_CERTIFICATES);
  private static final Event WEB = new Create("web");
  private static final Event DELETE = new Delete("web");
  private static final Event SHARE = new Share("api", "web");
  private static final Event SETTLE = new Wait(20);

  static List<Transition> all() {
    var all =
        new ArrayList<>(
            List.of(
                of("create", FULL, WEB),
                of("create call by call", SERIAL, WEB),
                of(
                    "create at the user's address",
                    PLAIN,
                    new ServiceEvent.CreateAtOwnAddress("web")),
                of("replace a failed boot", PLAIN, new CloudEvent.NextBootFails(), WEB),
                of("delete", FULL, WEB, DELETE),
                of("delete child by child", SERIAL, WEB, DELETE),
                of("delete and keep the address", PLAIN, WEB, edit(ServiceField.KEEP, 1), DELETE),
                of(
                    "delete in ERROR",
                    PLAIN,
                    WEB,
                    new CloudEvent.Incident("web", CloudEvent.Kind.ERROR),
                    DELETE),
                of(
                    "make public",
                    PLAIN,
                    WEB,
                    edit(ServiceField.INTERNAL, 1),
                    edit(ServiceField.INTERNAL, 0)),
                of("make HTTP", PLAIN, WEB, edit(ServiceField.HANDLING, 2)),
                of(
                    "remove a port",
                    FULL,
                    WEB,
                    edit(ServiceField.PORTS, 1),
                    edit(ServiceField.PORTS, 0)),
                of("restrict through the group", OVN, WEB, edit(ServiceField.RANGES, 1)),
                of(
                    "remove a monitored port on ovn",
                    Setup.of(Setup.Provider.OVN, Option.GROUPS, Option.MONITORS),
                    WEB,
                    edit(ServiceField.PORTS, 2),
                    edit(ServiceField.PORTS, 0)),
                of("recreate", PLAIN, WEB, new Recreate("web")),
                of(
                    "recreate an internal one",
                    PLAIN,
                    WEB,
                    edit(ServiceField.INTERNAL, 1),
                    new Recreate("web")),
                of(
                    "recreate an in-tree one",
                    FULL,
                    new Inherit("web", Inherit.From.IN_TREE),
                    new Recreate("web")),
                of(
                    "recreate after a failed boot",
                    PLAIN,
                    WEB,
                    new CloudEvent.NextBootFails(),
                    new Recreate("web")),
                of("add a Node", ROUTED, WEB, new NodeEvent.Join("c")),
                of(
                    "lose a server",
                    ROUTED,
                    WEB,
                    new NodeEvent.ChangeNode("b", NodeEvent.Change.SERVER_DELETED)),
                of("join", PLAIN, WEB, SHARE),
                of("join a hand-made one", PLAIN, new Share("web", "hand")),
                of("move to a shared one", PLAIN, WEB, new Create("api"), SHARE),
                of("stop sharing", PLAIN, WEB, SHARE, new Unshare("api")),
                of("the guest leaves", PLAIN, WEB, SHARE, new Delete("api")),
                of("the owner leaves", PLAIN, WEB, SHARE, DELETE),
                of("the last guest leaves", PLAIN, WEB, SHARE, DELETE, new Delete("api"))));
    for (var field : EnumSet.range(ServiceField.PORTS, ServiceField.TYPE)) {
      // No Node has the label that the selector asks for.
      var transition = of("edit " + field, FULL, WEB, edit(field, 1));
      all.add(
          field == ServiceField.SELECTOR
              ? transition.endingWith("LoadBalancerWouldEmptyPool")
              : transition);
    }
    for (var from : Inherit.From.values()) {
      all.add(of("adopt from " + from, PLAIN, new Inherit("web", from)));
      all.add(of("delete one from " + from, SERIAL, new Inherit("web", from), DELETE));
    }
    all.addAll(ofOptions());
    all.addAll(TenantTransitions.all());
    return all;
  }

  /** Changes by the annotations that upstream lacks. */
  private static List<Transition> ofOptions() {
    var dual = Setup.amphora(Option.GROUPS, Option.DUAL_STACK);
    var dualStack = edit(ServiceField.DUAL_STACK, 1);
    var pin = new AddressEvent.Pin("web", AddressEvent.To.USERS);
    var protect = edit(ServiceField.PROTECTION, 1);
    var tlsOptions = edit(ServiceField.TLS_OPTIONS, 1);
    return List.of(
        of(
            "make one port HTTP",
            PLAIN,
            WEB,
            edit(ServiceField.PORTS, 2),
            edit(ServiceField.PORT_HANDLING, 1)),
        of(
            "restrict one port through the group",
            OVN,
            WEB,
            edit(ServiceField.PORTS, 2),
            edit(ServiceField.PORT_RANGES, 2)),
        of("change the TLS options", PLAIN, WEB, tlsOptions, edit(ServiceField.TLS_OPTIONS, 2)),
        of(
            "choose a probe",
            Setup.amphora(Option.LOCAL_MONITORS),
            WEB,
            edit(ServiceField.LOCAL, 1),
            edit(ServiceField.PROBE, 2)),
        of(
            "rebuild as dual-stack",
            dual,
            WEB,
            edit(ServiceField.RANGES, 1),
            dualStack,
            new Recreate("web")),
        of(
            "rebuild on ovn",
            FULL,
            WEB,
            edit(ServiceField.RANGES, 1),
            edit(ServiceField.PROVIDER, 1),
            new Recreate("web")),
        of("move to the user's address", PLAIN, WEB, pin),
        of("move from the user's address", PLAIN, WEB, pin, pin),
        of("delete a protected one", FULL, WEB, protect, DELETE),
        of(
            "adopt a protected one",
            PLAIN,
            WEB,
            protect,
            DELETE,
            new AddressEvent.AdoptProtected("api")));
  }

  /** Changes that replace, repair or hand over a resource that serves. */
  static List<Transition> replacements() {
    var tls = edit(ServiceField.TLS, 1);
    var pem = edit(ServiceField.TLS, 2);
    var resume = edit(ServiceField.MODE, 0);
    var restore = new ServiceEvent.RestoreAndAdopt("web");
    return List.of(
        of("replace a pool", SERIAL, WEB, tls, edit(ServiceField.HANDLING, 1)),
        of("replace a listener", PLAIN, WEB, tls),
        of("put back a listener", UNCHECKED, WEB, pem).endingWith("ReplacementRefused"),
        of(
                "put back a load balancer",
                UNCHECKED,
                WEB,
                edit(ServiceField.INTERNAL, 1),
                edit(ServiceField.MODE, 1),
                pem,
                new Recreate("web"),
                resume)
            .endingWith("ReplacementRefused"),
        of(
            "repair a pool in ERROR",
            PLAIN,
            WEB,
            new CloudEvent.NextWritesFail(ChildKind.POOL, 1),
            edit(ServiceField.METHOD, 1)),
        of(
            "repair a listener in ERROR",
            PLAIN,
            WEB,
            new CloudEvent.NextWritesFail(ChildKind.LISTENER, 1),
            edit(ServiceField.RANGES, 1)),
        of(
            "hand over a floating IP",
            PLAIN,
            WEB,
            new ServiceEvent.CreateAtAddressOf("api", "web"),
            DELETE),
        of("restore and adopt", FULL, WEB, restore),
        of("delete after a restore", FULL, WEB, restore, DELETE));
  }

  /** In report mode the controller also stores a digest of the Service. */
  static List<Transition> inReportMode() {
    var report = new ProcessFault.SetMode(Mode.REPORT);
    return List.of(
        of("create in report mode", FULL, report, WEB),
        of(
            "edit in report mode",
            PLAIN,
            report,
            WEB,
            edit(ServiceField.TAGS, 1),
            edit(ServiceField.RANGES, 2)),
        of("join in report mode", PLAIN, report, WEB, SHARE));
  }

  /** The last event is the change. */
  static Transition of(String name, Setup setup, Event... events) {
    var past =
        Stream.of(events)
            .limit(events.length - 1)
            .flatMap(event -> Stream.of(event, SETTLE))
            .toList();
    return new Transition(name, setup, past, events[events.length - 1], List.of());
  }

  Transition endingWith(String... allowed) {
    return new Transition(name, setup, past, change, List.of(allowed));
  }

  private static Event edit(ServiceField field, int variant) {
    return new Edit("web", field, variant);
  }

  /** To the cloud and to Kubernetes, when nothing goes wrong. */
  int writes() {
    var env = new Environment(new History(0, setup, List.of()), Interceptor.NONE);
    env.play(past);
    int before = env.attempts;
    env.play(List.of(change, new Wait(40)));
    return env.attempts - before;
  }

  /** The events in {@code afterwards} happen while no controller runs. */
  History withFault(int write, WriteFault fault, List<Event> afterwards) {
    var steps = List.of(new ProcessFault.AtWrite(write, fault), change, new Wait(40));
    return new History(0, setup, Stream.of(past, steps, afterwards).flatMap(List::stream).toList());
  }

  /**
   * Every kind of fault at one write, and a crash after which the user deletes or takes back the
   * edit.
   */
  List<History> withEveryFault(int write) {
    var histories = new ArrayList<History>();
    for (var fault : WriteFault.values()) {
      histories.add(withFault(write, fault, List.of()));
    }
    histories.add(withFault(write, WriteFault.CRASH_AFTER, List.of(DELETE, new Delete("api"))));
    if (change instanceof Edit(var service, var field, int variant) && field != ServiceField.MODE) {
      histories.add(
          withFault(
              write,
              WriteFault.CRASH_AFTER,
              List.of(new Edit(service, field, variant == 0 ? 1 : 0))));
    }
    if (change instanceof Recreate || change instanceof ServiceEvent.RecreateAll) {
      for (var second : List.of(edit(ServiceField.FLAVOR, 1), new ServiceEvent.Withdraw())) {
        histories.add(withFault(write, WriteFault.CRASH_AFTER, List.of(second)));
      }
    }
    if (change instanceof TenantEvent.Join(var service, _)) {
      histories.add(
          withFault(write, WriteFault.CRASH_AFTER, List.of(new TenantEvent.Leave(service))));
    }
    if (change instanceof AddressEvent.Pin(var service, _)) {
      for (var to : List.of(AddressEvent.To.NOTHING, AddressEvent.To.USERS)) {
        histories.add(
            withFault(write, WriteFault.CRASH_AFTER, List.of(new AddressEvent.Pin(service, to))));
      }
    }
    return histories;
  }

  @Override
  public String toString() {
    return name;
  }

  /**
   * A second edit of the flavor may come when the rebuild is over, and then needs another; ovn has
   * no flavors. An edit that needs a rebuild is also left unapplied if recreate is withdrawn.
   */
  List<String> reasonsAfter(History history) {
    var last = history.events().getLast();
    var allowed = new ArrayList<>(reasons);
    boolean resizedLater =
        !change.equals(edit(ServiceField.FLAVOR, 1)) && last.equals(edit(ServiceField.FLAVOR, 1));
    boolean needsRebuild =
        Stream.of(ServiceField.DUAL_STACK, ServiceField.PROVIDER)
            .anyMatch(field -> history.events().contains(edit(field, 1)));
    if (resizedLater || (needsRebuild && last instanceof ServiceEvent.Withdraw)) {
      allowed.add("LoadBalancerChangeNeedsRecreate");
    }
    if (resizedLater && history.events().contains(edit(ServiceField.PROVIDER, 1))) {
      allowed.add("LoadBalancerFlavorIgnored");
    }
    return allowed;
  }
}
