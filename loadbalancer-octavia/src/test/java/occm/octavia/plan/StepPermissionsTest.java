package occm.octavia.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import occm.octavia.model.step.Action;
import occm.octavia.model.step.Action.Impact;
import occm.octavia.model.step.FieldChange;
import occm.octavia.model.step.FloatingIpAction;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Ref;
import occm.octavia.model.step.SecurityGroupAction;
import occm.octavia.model.step.Step;
import occm.octavia.rig.Given;
import occm.octavia.rig.Resource;
import occm.openstack.network.FloatingIp;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.Octavia.Kind;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The Service has port 80 of the load balancer, and {@code api} has port 443. */
class StepPermissionsTest {
  private static final Ref LB = id("lb");
  private static final Ref OTHER_LB = id("other");
  private static final List<FieldChange> CHANGE = List.of(new FieldChange("name", "a", "b"));

  private static Ref id(String id) {
    return new Ref.Existing(id);
  }

  private static FloatingIp attached(Given given) {
    return given.floatingIp.build();
  }

  private static FloatingIp ofAServer(Given given) {
    return given.addFloatingIp("203.0.113.50", "port-a").set("description", "").build();
  }

  private static FloatingIp free(Given given, String... tags) {
    return given.addFloatingIp("203.0.113.51", "").set("description", "").tags(tags).build();
  }

  private static Arguments row(
      String step, boolean asHost, boolean asGuest, Function<Given, Action> action) {
    return arguments(step, asHost, asGuest, action);
  }

  private static Action delete(Kind kind, String id) {
    return new OctaviaAction.Delete(LB, id(id), kind, "", Impact.NONE);
  }

  static Stream<Arguments> rows() {
    return Stream.of(
        row("delete its listener", true, true, _ -> delete(Kind.LISTENER, "listener-80")),
        row("delete another's listener", false, false, _ -> delete(Kind.LISTENER, "listener-443")),
        row("delete another's pool", false, false, _ -> delete(Kind.POOL, "pool-443")),
        row(
            "remove its member",
            true,
            true,
            _ ->
                new OctaviaAction.RemoveMember(
                    LB, id("pool-80"), "", new Resource<>(Member.class, "m").build())),
        row(
            "remove another's member",
            false,
            false,
            _ ->
                new OctaviaAction.RemoveMember(
                    LB, id("pool-443"), "", new Resource<>(Member.class, "m").build())),
        row(
            "give another's listener a pool",
            false,
            false,
            _ -> new OctaviaAction.Create(LB, id("listener-443"), Kind.POOL, "", Map.of())),
        row(
            "add a listener",
            true,
            true,
            _ -> new OctaviaAction.Create(LB, LB, Kind.LISTENER, "", Map.of())),
        row(
            "add a listener elsewhere",
            false,
            false,
            _ -> new OctaviaAction.Create(OTHER_LB, OTHER_LB, Kind.LISTENER, "", Map.of())),
        row(
            "rename the load balancer",
            true,
            false,
            _ -> new OctaviaAction.Update(LB, LB, Kind.LOAD_BALANCER, "", CHANGE)),
        row(
            "delete the shared load balancer",
            false,
            false,
            _ ->
                new OctaviaAction.DeleteLoadBalancer(
                    LB, "", true, OctaviaAction.DeleteLoadBalancer.Use.SERVES)),
        row(
            "build on a server's port",
            false,
            false,
            _ -> new OctaviaAction.CreateLoadBalancer(Map.of(), "", "port-a", List.of())),
        row(
            "detach the load balancer's address",
            true,
            false,
            given -> new FloatingIpAction.Detach(attached(given))),
        row(
            "release the load balancer's address",
            true,
            false,
            given -> new FloatingIpAction.Release(attached(given))),
        row(
            "detach a server's address",
            false,
            false,
            given -> new FloatingIpAction.Detach(ofAServer(given))),
        row(
            "tag a server's address",
            false,
            false,
            given -> new FloatingIpAction.Retag(ofAServer(given), List.of())),
        row(
            "release an address that was allocated by hand",
            false,
            false,
            given -> new FloatingIpAction.Release(free(given))),
        row(
            "attach an address to a server",
            false,
            false,
            given -> new FloatingIpAction.Attach(id("port-a"), free(given))),
        row(
            "attach another namespace's address",
            false,
            false,
            given ->
                new FloatingIpAction.Attach(
                    id(given.lb.root.build().vipPortId()), free(given, "occm_namespace_blog"))),
        row(
            "add rules to another group",
            false,
            false,
            _ -> new SecurityGroupAction.AddRules(id("default"), List.of())),
        row(
            "remove another group's rule",
            false,
            false,
            _ -> new SecurityGroupAction.RemoveRule(Given.rule(22, "0.0.0.0/0"))),
        row(
            "put its group on a Node",
            true,
            true,
            _ -> new SecurityGroupAction.AddToPorts(id("group"), List.of("port-a"))),
        row(
            "put its group on another server",
            false,
            false,
            _ -> new SecurityGroupAction.AddToPorts(id("group"), List.of("port-z"))),
        row(
            "take another group off a Node",
            false,
            false,
            _ -> new SecurityGroupAction.RemoveFromPorts("default", List.of("port-a"))));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("rows")
  void aStepIsAllowedOnlyOnWhatIsTheServices(
      String step, boolean asHost, boolean asGuest, Function<Given, Action> action) {
    assertThat(allows(new Given().withGuest(), action)).as("as the host").isEqualTo(asHost);
    assertThat(allows(new Given().asGuest(), action)).as("as a guest").isEqualTo(asGuest);
  }

  private static boolean allows(Given given, Function<Given, Action> action) {
    var steps =
        List.of(new Step(0, action.apply(given.withGroup()), Set.of(), Step.OnFailure.STOP, ""));
    return given.decide(input -> input.permissions().refusals(steps)).isEmpty();
  }
}
