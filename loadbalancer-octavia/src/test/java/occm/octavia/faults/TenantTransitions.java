package occm.octavia.faults;

import static occm.octavia.faults.Histories.BLOG;

import java.util.List;
import java.util.stream.Stream;
import occm.octavia.faults.ServiceEvent.Create;
import occm.octavia.faults.ServiceEvent.Delete;
import occm.octavia.faults.ServiceEvent.Edit;
import occm.octavia.faults.check.Setup;
import occm.octavia.faults.check.Setup.Option;

/** Changes to groups, to guests from another namespace, and to pods that are members. */
final class TenantTransitions {
  private static final Setup PLAIN = Setup.amphora();
  private static final Event WEB = new Create("web");

  // A guest also ends with one of these if the Service that invited it is deleted after a crash.
  private static final String NOT_INVITED = "LoadBalancerNotInvited";
  private static final String NOT_FOUND = "LoadBalancerNotFound";

  private TenantTransitions() {}

  static List<Transition> all() {
    return Stream.of(ofGroups(), ofNamespaces(), ofMembers()).flatMap(List::stream).toList();
  }

  private static List<Transition> ofGroups() {
    var web = join("web");
    var api = join("api");
    return List.of(
        Transition.of("create a group", PLAIN, new Event.Together(List.of(web, api))),
        Transition.of("start a group", PLAIN, WEB, web),
        Transition.of("join a group", PLAIN, web, api),
        Transition.of("move to a group", PLAIN, web, new Create("api"), api),
        Transition.of(
            "rebuild a group",
            Setup.amphora(Option.GROUPS),
            web,
            api,
            new ServiceEvent.RecreateAll("web")),
        Transition.of("leave a group", PLAIN, web, api, new TenantEvent.Leave("api")),
        Transition.of("the owner leaves a group", PLAIN, web, api, new Delete("web")),
        Transition.of(
            "the last leaves a group", PLAIN, web, api, new Delete("web"), new Delete("api")));
  }

  private static List<Transition> ofNamespaces() {
    var isolated = Setup.amphora(Option.ISOLATION);
    var invite = new TenantEvent.Invite("web", "blog");
    var share = new ServiceEvent.Share(BLOG, "web");
    var wantAddress = new ServiceEvent.CreateAtAddressOf(BLOG, "web");
    return List.of(
        Transition.of("an invited guest joins", isolated, WEB, invite, share)
            .endingWith(NOT_INVITED, NOT_FOUND),
        Transition.of("an uninvited guest stays off", isolated, WEB, share)
            .endingWith(NOT_INVITED, NOT_FOUND),
        Transition.of("invite into a group", PLAIN, join("web"), join(BLOG), invite)
            .endingWith(NOT_INVITED, NOT_FOUND),
        Transition.of(
            "hand an address to another namespace",
            isolated,
            WEB,
            invite,
            wantAddress,
            new Delete("web")));
  }

  private static List<Transition> ofMembers() {
    var full = Setup.amphora(Option.POD_MEMBERS, Option.DRAIN, Option.GROUPS, Option.MONITORS);
    var serial = Setup.amphora(Option.POD_MEMBERS, Option.DRAIN, Option.SERIAL_CALLS);
    var pods = new Edit("web", ServiceField.MEMBERS, 1);
    var terminate = new PodEvent("web", 1, PodEvent.Change.TERMINATING);
    var replace =
        new Event.Together(
            List.of(
                new PodEvent("web", 3, PodEvent.Change.READY),
                new PodEvent("web", 1, PodEvent.Change.GONE)));
    var cordon = new NodeEvent.Drain("b", NodeEvent.Notice.CORDON);
    return List.of(
        Transition.of("switch to pods", full, WEB, pods),
        Transition.of(
            "switch to Nodes", serial, WEB, pods, new Edit("web", ServiceField.MEMBERS, 0)),
        Transition.of("drain a pod", full, WEB, pods, terminate),
        Transition.of("replace a pod", full, WEB, pods, terminate, replace),
        Transition.of(
            "open a gate", full, WEB, pods, new PodEvent("web", 3, PodEvent.Change.GATED)),
        Transition.of("drain a Node", serial, WEB, cordon),
        Transition.of(
            "uncordon a Node", full, WEB, cordon, new NodeEvent.Drain("b", NodeEvent.Notice.NONE)));
  }

  private static Event join(String service) {
    return new TenantEvent.Join(service, "default/edge");
  }
}
