package occm.octavia.faults;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import occm.octavia.faults.check.GroundTruth.Creator;
import occm.sim.Call;
import occm.sim.Fault;
import occm.sim.http.Service;
import occm.sim.model.Quota;

/** Faults of the OpenStack APIs. */
interface ApiFault extends Event {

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

  /** Every {@code every}th of these calls fails, {@code times} times in all. */
  record Failing(Calls calls, int every, int times, Fault fault) implements ApiFault {
    @Override
    public void apply(Environment env) {
      var seen = new AtomicInteger();
      env.cloud
          .faults()
          .times(
              times,
              call -> {
                boolean fails =
                    env.caller.cluster == Creator.HOME
                        // Nothing would show the checker whose a late create was.
                        && !(env.servingIntruder && fault instanceof Fault.LateCommit)
                        && calls.include.test(call)
                        && seen.incrementAndGet() % every == 0;
                if (fails && fault instanceof Fault.LateCommit(var after)) {
                  env.lateCommitsDoneAt =
                      Collections.max(
                          List.of(env.lateCommitsDoneAt, env.time.elapsed().plus(after)));
                }
                return fails;
              },
              fault);
    }
  }

  /** For a while, a gateway answers 404 for the servers of the Nodes that are not Ready. */
  record ServersHidden(int seconds) implements ApiFault {
    @Override
    public void apply(Environment env) {
      var until = env.time.instant().plusSeconds(seconds);
      env.cloud
          .faults()
          .always(
              call ->
                  call.time().isBefore(until)
                      && call.path().startsWith("servers/")
                      && env.kube.nodes().stream()
                          .anyMatch(
                              node ->
                                  !node.ready()
                                      && node.providerId()
                                          .endsWith(call.path().substring("servers".length()))),
              new Fault.GatewayPage(404));
    }
  }

  record KeystoneOutage(int seconds) implements ApiFault {
    @Override
    public void apply(Environment env) {
      var until = env.time.instant().plusSeconds(seconds);
      env.cloud
          .faults()
          .always(
              call -> call.time().isBefore(until) && Calls.KEYSTONE.include.test(call),
              new Fault.Outage());
    }
  }

  /** All tokens are revoked, and new ones expire after {@code seconds}. */
  record TokensExpire(int seconds) implements ApiFault {
    @Override
    public void apply(Environment env) {
      env.cloud.accounts().revokeTokens();
      env.cloud.settings().tokenLifetime(Duration.ofSeconds(seconds));
    }
  }

  record QuotaSet(Quota quota, int limit) implements ApiFault {
    @Override
    public void apply(Environment env) {
      env.cloud.settings().quota(quota, limit);
    }
  }

  record SmallPages(int items) implements ApiFault {
    @Override
    public void apply(Environment env) {
      env.cloud.settings().pageSize(items);
    }
  }
}
