package occm.octavia.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import occm.octavia.faults.ApiFault.Calls;
import occm.octavia.faults.ApiFault.Failing;
import occm.octavia.faults.Event.Wait;
import occm.octavia.faults.Inherit.From;
import occm.octavia.faults.ServiceEvent.Create;
import occm.octavia.faults.ServiceEvent.Delete;
import occm.octavia.faults.ServiceEvent.Recreate;
import occm.octavia.faults.ServiceEvent.Share;
import occm.octavia.faults.check.Setup;
import occm.octavia.faults.check.Setup.Option;
import occm.sim.Fault;
import occm.sim.octavia.ChildKind;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Short histories that few seeds reach. Each once showed a fault in the controller. */
class RegressionHistoriesTest {
  private static final Setup PLAIN = Setup.amphora();
  private static final Setup NO_CASCADE = Setup.amphora(Option.NO_CASCADE);
  private static final Setup DUAL = Setup.amphora(Option.DUAL_STACK);
  private static final Event WEB = new Create("web");
  private static final Event SETTLE = new Wait(20);
  private static final Event LATE =
      new Failing(Calls.CREATES, 1, 1, new Fault.LateCommit(Duration.ofSeconds(100)));

  static Stream<Arguments> histories() {
    return Stream.of(
        row(
            "nothing is torn down for a rebuild that a namesake would block",
            PLAIN,
            WEB,
            SETTLE,
            new OtherCluster.CreateWithUpstream("web"),
            new Recreate("web")),
        row(
            "a node port that changes beside a bad certificate is opened",
            Setup.amphora(Option.GROUPS),
            WEB,
            SETTLE,
            edit("web", ServiceField.TLS, 2),
            edit("web", ServiceField.NODE_PORTS, 2)),
        row(
            "a protected load balancer of an earlier cluster name keeps its listener",
            PLAIN,
            new Inherit("web", Inherit.From.OTHER_CLUSTER_NAME),
            edit("web", ServiceField.PROTECTION, 1),
            new Wait(5),
            new Delete("web")),
        row(
            "a guest is not Ready at a floating IP that was detached while it joined",
            Setup.amphora(Option.MONITORS),
            WEB,
            SETTLE,
            new Share("api", "web"),
            new Wait(0),
            new ByHand("api", ByHand.Change.DETACH_ADDRESS)),
        row(
            "a guest's pods of another family than the VIP have no gateway",
            Setup.amphora(Option.GROUPS, Option.ROUTES, Option.DUAL_STACK, Option.POD_MEMBERS),
            new ServiceEvent.CreateIpv6("web"),
            new TenantEvent.Join("web", "default/edge"),
            SETTLE,
            new TenantEvent.Join("api", "default/edge"),
            edit("api", ServiceField.MEMBERS, 1)),
        row(
            "a guest reports the host that holds up their rebuild",
            PLAIN,
            new TenantEvent.Join("web", "default/edge"),
            SETTLE,
            new TenantEvent.Join("api", "default/edge"),
            SETTLE,
            new ServiceEvent.RecreateAll("web"),
            new Wait(0),
            edit("web", ServiceField.INTERNAL, 1)),
        row(
            "a guest waits for its unanswered listener before it leaves",
            PLAIN,
            WEB,
            SETTLE,
            LATE,
            new Share("api", "web"),
            new Wait(5),
            new Delete("api")),
        row(
            "a guest that changes its mind takes back its tag",
            PLAIN,
            new Share("web", "hand"),
            new Wait(0),
            new ServiceEvent.Unshare("web")),
        row(
            "so does one whose annotations never stick",
            PLAIN,
            new ServiceEvent.Strip(true),
            WEB,
            SETTLE,
            new Share("api", "web"),
            new Wait(0),
            new ServiceEvent.Unshare("api")),
        row(
            "so does one that is between two hosts",
            PLAIN,
            WEB,
            SETTLE,
            new Share("api", "web"),
            SETTLE,
            new Share("api", "hand"),
            new Wait(0),
            new ServiceEvent.Unshare("api")),
        row(
            "a move is remembered until the status shows it",
            PLAIN,
            WEB,
            SETTLE,
            new ProcessFault.AtWrite(3, ProcessFault.WriteFault.CRASH_AFTER),
            edit("web", ServiceField.INTERNAL, 1),
            SETTLE,
            edit("web", ServiceField.INTERNAL, 0)),
        row(
            "a rebuild keeps hold of a floating IP that only the old VIP proved ours",
            PLAIN,
            new Inherit("web", From.UPSTREAM_UNPUBLISHED),
            new Recreate("web")),
        row(
            "a group that an earlier boot left is narrowed before the next one opens",
            Setup.of(Setup.Provider.OVN, Option.GROUPS),
            WEB,
            new CloudEvent.NextBootFails(),
            new Wait(5),
            edit("web", ServiceField.RANGES, 1)),
        row(
            "an in-tree load balancer goes once its Service has moved to a shared one",
            PLAIN,
            new Inherit("web", From.IN_TREE),
            new Share("web", "hand")),
        row(
            "a rebuild on another address finishes though its note is stripped",
            PLAIN,
            new Inherit("web", From.UPSTREAM),
            new ServiceEvent.Strip(true),
            edit("web", ServiceField.INTERNAL, 1),
            new Recreate("web")),
        row(
            "a guest puts back a floating IP that was detached after its owner left",
            PLAIN,
            WEB,
            SETTLE,
            new Share("api", "web"),
            SETTLE,
            new Delete("web"),
            SETTLE,
            new ByHand("api", ByHand.Change.DETACH_ADDRESS)),
        row(
            "a failed repair is tried again while a listener waits to be replaced",
            Setup.amphora(Option.MONITORS),
            WEB,
            SETTLE,
            new CloudEvent.NextWritesFail(ChildKind.MONITOR, 5),
            edit("web", ServiceField.TLS, 1),
            SETTLE),
        row(
            "a refused create shows which provider is the default",
            Setup.of(Setup.Provider.DEFAULT_OVN),
            new ServiceEvent.CreateOnOwnPort("web")),
        row(
            "a guest of the other IP family is told to stop sharing",
            Setup.of(Setup.Provider.OVN, Option.DUAL_STACK),
            new ServiceEvent.CreateIpv6("web"),
            SETTLE,
            new Share("api", "web")),
        row(
            "a pool in ERROR is deleted together with its monitor",
            Setup.amphora(Option.MONITORS, Option.NO_CASCADE),
            WEB,
            SETTLE,
            new CloudEvent.ChildFails("web", ChildKind.POOL),
            new Delete("web")),
        row(
            "the advice to rebuild a shared load balancer works",
            PLAIN,
            WEB,
            SETTLE,
            new Share("api", "web"),
            SETTLE,
            edit("web", ServiceField.FLAVOR, 1)),
        row(
            "deleting the members does not lose the proof that they gave",
            NO_CASCADE,
            new Inherit("web", From.UPSTREAM_UNPUBLISHED),
            new Delete("web")),
        row(
            "nor does deleting the pool of a protected one",
            PLAIN,
            new Inherit("web", From.UPSTREAM_UNPUBLISHED),
            edit("web", ServiceField.PROTECTION, 1),
            new Delete("web")),
        row(
            "a Service that waits for an address does not get it during a rebuild",
            Setup.amphora(Option.SERIAL_CALLS),
            WEB,
            SETTLE,
            new ServiceEvent.CreateAtAddressOf("api", "web"),
            new Recreate("web")),
        row(
            "a rebuild before publication asks for no SLAAC address",
            DUAL,
            new ServiceEvent.CreateIpv6("web"),
            new Wait(3),
            new Recreate("web")),
        row(
            "a guest that names another provider gets advice that works",
            PLAIN,
            new Share("web", "hand"),
            edit("web", ServiceField.PROVIDER, 1)),
        row(
            "a host that gives up IPv4 leaves its guests their address",
            DUAL,
            new ServiceEvent.CreateIpv6("web"),
            edit("web", ServiceField.DUAL_STACK, 1),
            SETTLE,
            new Share("api", "web"),
            SETTLE,
            edit("web", ServiceField.DUAL_STACK, 0)),
        row(
            "a guest that was never published can stop sharing",
            PLAIN,
            WEB,
            SETTLE,
            new Share("api", "web"),
            new Wait(2),
            edit("web", ServiceField.INTERNAL, 1)),
        row(
            "one that adopts a VIP of the other family is told to rebuild it",
            Setup.of(Setup.Provider.OVN, Option.DUAL_STACK),
            new ServiceEvent.CreateIpv6("web"),
            edit("web", ServiceField.PROTECTION, 1),
            SETTLE,
            new Delete("web"),
            SETTLE,
            WEB),
        row(
            "a failed rebuild goes back to the provider that served",
            PLAIN,
            WEB,
            edit("web", ServiceField.PROVIDER, 1),
            SETTLE,
            edit("web", ServiceField.PROVIDER, 0),
            new CloudEvent.NextBootFails(),
            new Recreate("web")),
        row(
            "a live Service keeps its address when a new one joins its group at the same moment",
            PLAIN,
            WEB,
            SETTLE,
            join("web"),
            join("api")),
        row(
            "a new Service does not replace the load balancer that its group has lost",
            PLAIN,
            join("web"),
            SETTLE,
            new ByHand("web", ByHand.Change.DELETE_LOAD_BALANCER),
            new Wait(5),
            join("api")),
        row(
            "a guest keeps its address while its group's load balancer is deleted by hand",
            PLAIN,
            join("web"),
            SETTLE,
            join("api"),
            SETTLE,
            new ByHand("web", ByHand.Change.DELETE_LOAD_BALANCER),
            new Delete("web"),
            new ProcessFault.Restart()),
        row(
            "a guest reports that its group's owner has failed",
            PLAIN,
            join("web"),
            new Wait(2),
            edit("web", ServiceField.UNKNOWN_CLASS, 1),
            join("api")),
        row(
            "a restored Service keeps its address when a new one joins its group",
            PLAIN,
            new Inherit("web", Inherit.From.BACKUP),
            join("web"),
            join("api")),
        row(
            "a guest of an IPv6 load balancer is told that its floating-ip is ignored",
            Setup.amphora(Option.DUAL_STACK),
            new ServiceEvent.CreateIpv6("web"),
            SETTLE,
            new Share("api", "web"),
            new AddressEvent.Pin("api", AddressEvent.To.USERS)),
        row(
            "an uninvited Service that is deleted leaves the protected load balancer that it named",
            Setup.amphora(Option.ISOLATION),
            WEB,
            edit("web", ServiceField.PROTECTION, 1),
            SETTLE,
            new Delete("web"),
            SETTLE,
            new AddressEvent.AdoptProtected(Histories.BLOG),
            SETTLE,
            new Delete(Histories.BLOG)),
        row(
            "the security group admits nobody until the provider is known",
            Setup.of(Setup.Provider.DEFAULT_OVN, Option.GROUPS),
            WEB,
            edit("web", ServiceField.RANGES, 1)),
        row(
            "a provider that was never applied does not block a rebuild",
            Setup.of(Setup.Provider.DEFAULT_OVN),
            WEB,
            SETTLE,
            edit("web", ServiceField.PROVIDER, 2)),
        row(
            "nothing is torn down for a provider that is not known",
            Setup.of(Setup.Provider.DEFAULT_OVN),
            new ServiceEvent.CreateOnOwnPort("web"),
            edit("web", ServiceField.PROVIDER, 1),
            SETTLE,
            edit("web", ServiceField.PROVIDER, 0),
            new Recreate("web")),
        row(
            "a rebuild right after a restore leaves no former security group",
            Setup.amphora(Option.GROUPS),
            WEB,
            SETTLE,
            new ServiceEvent.RestoreAndAdopt("web"),
            new Recreate("web")),
        row(
            "a restored Service whose load balancer is deleted by hand leaves no former security group",
            Setup.amphora(Option.GROUPS),
            WEB,
            SETTLE,
            new ServiceEvent.RestoreAndAdopt("web"),
            new ByHand("web", ByHand.Change.DELETE_LOAD_BALANCER)),
        row(
            "a guest that disagrees with its group gets its replaced listener back",
            Setup.amphora(),
            WEB,
            edit("web", ServiceField.INTERNAL, 1),
            join("web"),
            join("api"),
            edit("api", ServiceField.INTERNAL, 1),
            SETTLE,
            edit("api", ServiceField.INTERNAL, 0),
            edit("api", ServiceField.TLS_OPTIONS, 2)),
        row(
            "a guest of the group's own namespace protects the load balancer",
            Setup.amphora(),
            WEB,
            join("web"),
            join("api"),
            edit("api", ServiceField.PROTECTION, 1)),
        row(
            "no new address opens while the ranges are not enforced",
            Setup.of(Setup.Provider.OVN),
            WEB,
            SETTLE,
            edit("web", ServiceField.RANGES, 1),
            new AddressEvent.Pin("web", AddressEvent.To.USERS)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("histories")
  void theCheckerFindsNothing(String behaviour, History history) {
    assertThat(new HistoryRun(history, Interceptor.NONE).run()).as(behaviour).isEmpty();
  }

  private static Event join(String service) {
    return new TenantEvent.Join(service, "default/edge");
  }

  private static Event edit(String service, ServiceField field, int variant) {
    return new ServiceEvent.Edit(service, field, variant);
  }

  private static Arguments row(String behaviour, Setup setup, Event... events) {
    return Arguments.of(behaviour, new History(0, setup, List.of(events)));
  }
}
