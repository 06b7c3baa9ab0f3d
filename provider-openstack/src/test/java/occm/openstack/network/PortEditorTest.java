package occm.openstack.network;

import static java.util.stream.Collectors.toMap;
import static occm.sim.http.Service.NETWORK;
import static occm.sim.rest.Json.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.core.net.Cidr;
import occm.openstack.SimulatedCloud;
import occm.openstack.api.OpenStackException;
import occm.sim.Call;
import occm.sim.Fault;
import occm.sim.Server;
import occm.sim.Simulator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PortEditorTest {
  private static final Cidr PODS = Cidr.parse("10.244.1.0/24").orElseThrow();

  @AutoClose private final SimulatedCloud cloud = new SimulatedCloud();
  private final Simulator sim = cloud.sim;
  private final Server server = sim.servers().add("w");
  private final String portId = server.portIds().getFirst();
  private final Ports ports = new Ports(cloud.session);
  private final PortEditor editor = new PortEditor(cloud.session, cloud.time, Runnable::run);

  private Port port() {
    return ports.find(portId).orElseThrow();
  }

  private String group() {
    return sim.tenant()
        .post(NETWORK, "security-groups", object("security_group", object("name", "g")))
        .at("/security_group/id")
        .asString();
  }

  private void byHand(Object... fields) {
    sim.tenant().put(NETWORK, "ports/" + portId, object("port", object(fields)));
  }

  @Test
  void aPortThatIsAlreadyRightCostsNoCall() {
    var group = group();
    var before = port();
    editor.apply(List.of(before), new PortChange.AddGroup(group));
    assertThat(ports.inSecurityGroup(group)).extracting(Port::id).containsExactly(portId);

    sim.calls().clear();
    editor.apply(List.of(before), new PortChange.AddGroup(group));
    editor.apply(List.of(before), new PortChange.RemovePair(PODS));
    assertThat(sim.calls().all()).isEmpty();
  }

  @Test
  void whatSomeoneAddedAfterOurReadIsKept() {
    var stale = port();
    byHand(
        "allowed_address_pairs",
        List.of(object("ip_address", "10.0.0.250", "mac_address", "fa:16:3e:00:00:99")));
    var theirs = new Port.AddressPair("10.0.0.250", "fa:16:3e:00:00:99");
    editor.apply(List.of(stale), new PortChange.AddPair(PODS));
    assertThat(port().allowedAddressPairs()).hasSize(2).contains(theirs);

    editor.apply(List.of(port()), new PortChange.RemovePair(PODS));
    assertThat(port().allowedAddressPairs()).containsExactly(theirs);
  }

  @Test
  void editsThatWaitForOnePortShareAWrite() {
    var queue = new PortEditQueue(cloud.session, new Semaphore(1));
    var groups = List.of(group(), group(), group());
    var seen = port();
    var edits =
        groups.stream()
            .map(id -> queue.enqueue(seen, List.of(new PortChange.AddGroup(id))))
            .toList();
    assertThat(edits).allMatch(edit -> edit.await().isEmpty());
    assertThat(port().securityGroups()).containsAll(groups).containsAll(seen.securityGroups());
    assertThat(sim.calls().writes()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void oneCallersDeletedGroupFailsOnlyThatCaller(int writer) {
    var queue = new PortEditQueue(cloud.session, new Semaphore(1));
    var edits =
        Stream.of(group(), "00000000-0000-4000-8000-000000000000")
            .map(id -> queue.enqueue(port(), List.of(new PortChange.AddGroup(id))))
            .toList();
    assertThat(edits.get(writer).settleUnlessBusy().isPresent()).isEqualTo(writer == 1);
    assertThat(edits.stream().map(edit -> edit.await().isPresent())).containsExactly(false, true);
  }

  @Test
  void concurrentCallersLoseNoChange() throws InterruptedException {
    var ids = IntStream.range(0, 10).mapToObj(i -> sim.servers().add("w" + i).id()).toList();
    var seen = ports.ofDevices(ids);
    var groups = IntStream.range(0, 10).mapToObj(_ -> group()).toList();
    var parallel = new PortEditor(cloud.session, cloud.time, Thread::startVirtualThread);
    for (var caller :
        groups.stream()
            .map(
                id ->
                    Thread.startVirtualThread(
                        () -> parallel.apply(seen, new PortChange.AddGroup(id))))
            .toList()) {
      caller.join();
    }
    assertThat(ports.ofDevices(ids))
        .hasSize(10)
        .allMatch(port -> port.securityGroups().containsAll(groups));
    assertThat(sim.calls().writes()).noneMatch(call -> call.status() == 412);
  }

  @Test
  void aPortThatHasGoneNeedsNothingButAGatewaysPageIsAFailure() {
    var seen = List.of(port());
    try (var _ = sim.faults().always(Call::isWrite, new Fault.GatewayPage(404))) {
      assertThatThrownBy(() -> editor.apply(seen, new PortChange.AddPair(PODS)))
          .isInstanceOf(OpenStackException.class);
    }
    sim.servers().delete(server.id());
    assertThat(editor.applyEach(Map.of(seen.getFirst(), List.of(new PortChange.AddPair(PODS)))))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"400, 5", "503, 1"})
  void anOutageEndsTheRoundButOnePortsRefusalDoesNot(int status, int portsTried) {
    var seen =
        ports.ofDevices(
            IntStream.range(0, 5).mapToObj(i -> sim.servers().add("w" + i).id()).toList());
    var changes =
        seen.stream()
            .collect(toMap(port -> port, _ -> List.<PortChange>of(new PortChange.AddPair(PODS))));
    try (var _ = sim.faults().always(Call::isWrite, new Fault.Status(status))) {
      assertThat(editor.applyEach(changes)).hasSize(5);
    }
    assertThat(sim.calls().writes().stream().map(Call::path).distinct()).hasSize(portsTried);

    editor.apply(seen, new PortChange.AddGroup(group()));
    assertThat(ports.withIds(seen.stream().map(Port::id).toList()))
        .flatExtracting(Port::allowedAddressPairs)
        .noneMatch(pair -> pair.is(PODS));
  }

  @Test
  void itReturnsThePortsAsTheyAreNowWithoutThoseThatHaveGone() {
    var other = sim.servers().add("other");
    var seen = ports.ofDevices(List.of(server.id(), other.id()));
    sim.servers().delete(other.id());

    assertThat(editor.apply(seen, new PortChange.AddGroup(group()))).containsExactly(port());
  }

  @Test
  void editsThatArriveWhileAllWritersAreBusyShareTheNextWrite() throws InterruptedException {
    var writers = new Semaphore(0);
    var queue = new PortEditQueue(cloud.session, writers);
    var groups = List.of(group(), group());
    var first = queue.enqueue(port(), List.of(new PortChange.AddGroup(groups.getFirst())));
    var waiting = Thread.startVirtualThread(first::await);
    await().until(writers::hasQueuedThreads);

    queue.enqueue(port(), List.of(new PortChange.AddGroup(groups.getLast())));
    writers.release();
    waiting.join();

    assertThat(port().securityGroups()).containsAll(groups);
    assertThat(sim.calls().writes()).hasSize(1);
  }

  @Test
  void aPortWithoutPortSecurityIsNotWritten() {
    byHand("security_groups", List.of(), "port_security_enabled", false);
    editor.apply(List.of(port()), new PortChange.AddGroup(group()));
    assertThat(sim.calls().writes()).isEmpty();
  }

  @Test
  void anEmptyFilterListsNothingInsteadOfEverything() {
    assertThat(ports.ofDevices(List.of())).isEmpty();
    assertThat(ports.ofDevices(List.of(""))).isEmpty();
  }
}
