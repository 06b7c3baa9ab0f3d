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

/** A change to a cluster at rest. Each write that it takes is a crash point. */
record Transition(String name, Setup setup, List<Event> past, Event change) {
  private static final Setup FULL =
      new Setup(Setup.Provider.AMPHORA, true, true, false, true, false);
  private static final Setup PLAIN =
      new Setup(Setup.Provider.AMPHORA, false, false, false, true, false);
  private static final Setup SERIAL =
      new Setup(Setup.Provider.AMPHORA, true, false, true, false, false);
  private static final Setup OVN = new Setup(Setup.Provider.OVN, false, true, false, true, false);
  private static final Setup ROUTED =
      new Setup(Setup.Provider.AMPHORA, false, true, false, true, true);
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
                of("recreate", PLAIN, WEB, new Recreate("web")),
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
    for (var field : EnumSet.complementOf(EnumSet.of(ServiceField.UNKNOWN_CLASS))) {
      all.add(of("edit " + field, FULL, WEB, edit(field, 1)));
    }
    for (var from : Inherit.From.values()) {
      all.add(of("adopt from " + from, PLAIN, new Inherit("web", from)));
      all.add(of("delete one from " + from, SERIAL, new Inherit("web", from), DELETE));
    }
    return all;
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
  private static Transition of(String name, Setup setup, Event... events) {
    var past =
        Stream.of(events)
            .limit(events.length - 1)
            .flatMap(event -> Stream.of(event, SETTLE))
            .toList();
    return new Transition(name, setup, past, events[events.length - 1]);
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
    if (change instanceof Edit(var service, var field, int variant)) {
      histories.add(
          withFault(
              write,
              WriteFault.CRASH_AFTER,
              List.of(new Edit(service, field, variant == 0 ? 1 : 0))));
    }
    return histories;
  }

  @Override
  public String toString() {
    return name;
  }
}
