package occm.octavia.faults;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import occm.core.safety.Mode;
import occm.octavia.faults.Event.Wait;
import occm.octavia.faults.Mishap.Blow;
import occm.octavia.faults.ServiceEvent.Create;
import occm.octavia.faults.ServiceEvent.Delete;
import occm.octavia.faults.ServiceEvent.Edit;
import occm.octavia.faults.ServiceEvent.Recreate;
import occm.octavia.faults.ServiceEvent.Share;
import occm.octavia.faults.ServiceEvent.Unshare;
import occm.octavia.faults.check.Offer;

/** A change to a cluster at rest. Each write that it takes is a crash point. */
record Transition(String name, Offer offer, List<Event> past, Event change) {
  private static final Offer FULL =
      new Offer(Offer.Provider.AMPHORA, true, true, false, true, false);
  private static final Offer PLAIN =
      new Offer(Offer.Provider.AMPHORA, false, false, false, true, false);
  private static final Offer PIECEMEAL =
      new Offer(Offer.Provider.AMPHORA, true, false, true, false, false);
  private static final Offer OVN = new Offer(Offer.Provider.OVN, false, true, false, true, false);
  private static final Offer ROUTED =
      new Offer(Offer.Provider.AMPHORA, false, true, false, true, true);
  private static final Event WEB = new Create("web");
  private static final Event DELETE = new Delete("web");
  private static final Event SHARE = new Share("api", "web");
  private static final Event REST = new Wait(20);

  static List<Transition> all() {
    var all =
        new ArrayList<>(
            List.of(
                of("create", FULL, WEB),
                of("create call by call", PIECEMEAL, WEB),
                of(
                    "create at the user's address",
                    PLAIN,
                    new ServiceEvent.CreateAtOwnAddress("web")),
                of("replace a failed boot", PLAIN, new CloudEvent.NextBootFails(), WEB),
                of("delete", FULL, WEB, DELETE),
                of("delete child by child", PIECEMEAL, WEB, DELETE),
                of("delete and keep the address", PLAIN, WEB, edit(Knob.KEEP, 1), DELETE),
                of(
                    "delete in ERROR",
                    PLAIN,
                    WEB,
                    new CloudEvent.Befall("web", CloudEvent.Fate.ERROR),
                    DELETE),
                of("make public", PLAIN, WEB, edit(Knob.INTERNAL, 1), edit(Knob.INTERNAL, 0)),
                of("make HTTP", PLAIN, WEB, edit(Knob.HANDLING, 2)),
                of("remove a port", FULL, WEB, edit(Knob.PORTS, 1), edit(Knob.PORTS, 0)),
                of("restrict through the group", OVN, WEB, edit(Knob.RANGES, 1)),
                of("recreate", PLAIN, WEB, new Recreate("web")),
                of("add a Node", ROUTED, WEB, new NodeEvent.Join("c")),
                of(
                    "lose a server",
                    ROUTED,
                    WEB,
                    new NodeEvent.Suffer("b", NodeEvent.Turn.SERVER_DELETED)),
                of("join", PLAIN, WEB, SHARE),
                of("join a hand-made one", PLAIN, new Share("web", "hand")),
                of("move to a shared one", PLAIN, WEB, new Create("api"), SHARE),
                of("stop sharing", PLAIN, WEB, SHARE, new Unshare("api")),
                of("the guest leaves", PLAIN, WEB, SHARE, new Delete("api")),
                of("the owner leaves", PLAIN, WEB, SHARE, DELETE),
                of("the last guest leaves", PLAIN, WEB, SHARE, DELETE, new Delete("api"))));
    for (var knob : EnumSet.complementOf(EnumSet.of(Knob.UNKNOWN_CLASS))) {
      all.add(of("edit " + knob, FULL, WEB, edit(knob, 1)));
    }
    for (var from : Inherit.From.values()) {
      all.add(of("adopt from " + from, PLAIN, new Inherit("web", from)));
      all.add(of("delete one from " + from, PIECEMEAL, new Inherit("web", from), DELETE));
    }
    return all;
  }

  /** In report mode the controller also stores a digest of the Service. */
  static List<Transition> inReportMode() {
    var report = new Mishap.Brake(Mode.REPORT);
    return List.of(
        of("create in report mode", FULL, report, WEB),
        of("edit in report mode", PLAIN, report, WEB, edit(Knob.TAGS, 1), edit(Knob.RANGES, 2)),
        of("join in report mode", PLAIN, report, WEB, SHARE));
  }

  /** The last event is the change. */
  private static Transition of(String name, Offer offer, Event... events) {
    var past =
        Stream.of(events)
            .limit(events.length - 1)
            .flatMap(event -> Stream.of(event, REST))
            .toList();
    return new Transition(name, offer, past, events[events.length - 1]);
  }

  private static Event edit(Knob knob, int position) {
    return new Edit("web", knob, position);
  }

  /** To the cloud and to Kubernetes, when nothing goes wrong. */
  int writes() {
    var stage = new Stage(new History(0, offer, List.of()), Seams.INTACT);
    stage.play(past);
    int before = stage.attempts;
    stage.play(List.of(change, new Wait(40)));
    return stage.attempts - before;
  }

  /** The sequel happens while no controller runs. */
  History struck(int write, Blow blow, List<Event> sequel) {
    var steps = List.of(new Mishap.AtWrite(write, blow), change, new Wait(40));
    return new History(0, offer, Stream.of(past, steps, sequel).flatMap(List::stream).toList());
  }

  /** Every blow at one write, and a crash after which the user deletes or takes back the edit. */
  List<History> struckInEveryWay(int write) {
    var histories = new ArrayList<History>();
    for (var blow : Blow.values()) {
      histories.add(struck(write, blow, List.of()));
    }
    histories.add(struck(write, Blow.CRASH_AFTER, List.of(DELETE, new Delete("api"))));
    if (change instanceof Edit(var service, var knob, int position)) {
      histories.add(
          struck(write, Blow.CRASH_AFTER, List.of(new Edit(service, knob, position == 0 ? 1 : 0))));
    }
    return histories;
  }

  @Override
  public String toString() {
    return name;
  }
}
