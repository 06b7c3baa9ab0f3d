package occm.octavia.faults;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import occm.octavia.faults.check.Ledger.Maker;
import occm.sim.Call;
import occm.sim.Fault;
import occm.sim.http.Service;
import occm.sim.model.Quota;

/** What goes wrong between the controller and the cloud. */
interface Trouble extends Event {

  @SuppressWarnings("ImmutableEnumChecker") // The predicates hold no state.
  enum Calls {
    ALL(_ -> true),
    KEYSTONE(call -> call.service() == Service.IDENTITY),
    NOVA(call -> call.service() == Service.COMPUTE),
    NEUTRON(call -> call.service() == Service.NETWORK),
    OCTAVIA(call -> call.service() == Service.LOAD_BALANCER),
    FLOATING_IPS(call -> call.path().startsWith("floatingips")),
    GROUPS(call -> call.path().startsWith("security-group")),
    LISTENERS(call -> call.path().startsWith("lbaas/listeners")),
    WRITES(Call::isWrite),
    CREATES(call -> call.isWrite() && call.method().equals("POST")),
    DELETES(call -> call.method().equals("DELETE"));

    private final Predicate<Call> include;

    Calls(Predicate<Call> include) {
      this.include = include;
    }
  }

  /** Of these calls, every so many fail, so many times in all. */
  record Failing(Calls calls, int every, int times, Fault fault) implements Trouble {
    @Override
    public void happen(Stage stage) {
      var seen = new AtomicInteger();
      stage
          .cloud
          .faults()
          .times(
              times,
              call -> {
                boolean struck =
                    stage.caller.cluster == Maker.HOME
                        && calls.include.test(call)
                        && seen.incrementAndGet() % every == 0;
                if (struck && fault instanceof Fault.LateCommit(var after)) {
                  stage.lateCommitsDoneAt =
                      Collections.max(
                          List.of(stage.lateCommitsDoneAt, stage.time.elapsed().plus(after)));
                }
                return struck;
              },
              fault);
    }
  }

  /** For a while, a gateway answers 404 for the servers of the Nodes that are not Ready. */
  record ServersHidden(int seconds) implements Trouble {
    @Override
    public void happen(Stage stage) {
      var until = stage.time.instant().plusSeconds(seconds);
      stage
          .cloud
          .faults()
          .always(
              call ->
                  call.time().isBefore(until)
                      && call.path().startsWith("servers/")
                      && stage.kube.nodes().stream()
                          .anyMatch(
                              node ->
                                  !node.ready()
                                      && node.providerId()
                                          .endsWith(call.path().substring("servers".length()))),
              new Fault.GatewayPage(404));
    }
  }

  record KeystoneOutage(int seconds) implements Trouble {
    @Override
    public void happen(Stage stage) {
      var until = stage.time.instant().plusSeconds(seconds);
      stage
          .cloud
          .faults()
          .always(
              call -> call.time().isBefore(until) && Calls.KEYSTONE.include.test(call),
              new Fault.Outage());
    }
  }

  /** The tokens stop working, and new ones last only so long. */
  record TokensExpire(int seconds) implements Trouble {
    @Override
    public void happen(Stage stage) {
      stage.cloud.accounts().revokeTokens();
      stage.cloud.settings().tokenLifetime(Duration.ofSeconds(seconds));
    }
  }

  record QuotaSet(Quota quota, int limit) implements Trouble {
    @Override
    public void happen(Stage stage) {
      stage.cloud.settings().quota(quota, limit);
    }
  }

  record SmallPages(int items) implements Trouble {
    @Override
    public void happen(Stage stage) {
      stage.cloud.settings().pageSize(items);
    }
  }
}
