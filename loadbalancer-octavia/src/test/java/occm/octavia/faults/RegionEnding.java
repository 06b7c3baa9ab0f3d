package occm.octavia.faults;

import static occm.octavia.faults.RegionEvent.NEWCOMER;
import static occm.octavia.faults.RegionEvent.TRAVELLER;
import static occm.octavia.faults.check.RegionCheck.ONE;
import static occm.octavia.faults.check.RegionCheck.TWO;

import java.util.List;
import java.util.Optional;
import occm.octavia.faults.check.DesiredService;
import occm.octavia.faults.check.RegionCheck;
import occm.octavia.faults.check.Violation;

/** What must come true in a history with two regions, once its faults have ended. */
record RegionEnding(Environment env, RegionCheck check) {
  private static final int MOST_ROUNDS = 40;

  static Optional<RegionEnding> of(Environment env) {
    return Optional.ofNullable(env.two).map(two -> new RegionEnding(env, two.check));
  }

  /** The traveller is served where it is, and then, after the user's fixes, where it asks to be. */
  void settle() {
    env.two.cloud.faults().clear();
    env.play(List.of(new NodeEvent.Label("a", NodeEvent.EXCLUDED, false)));
    if (ServiceEvent.live(env, TRAVELLER)
        .filter(service -> !service.ingress().isEmpty())
        .isPresent()) {
      await(() -> check.requireMovedOrWaiting(TRAVELLER));
    }
    for (var service : env.kube.services()) {
      if (new DesiredService(service).annotation("region").equals(RegionEvent.TYPO)) {
        env.kube.edit(service.name().toString(), draft -> draft.without("region"));
      }
    }
    if (ServiceEvent.live(env, TRAVELLER).isPresent()) {
      await(() -> check.requireMovedOrWaiting(TRAVELLER));
      if (!check.isWhereItAsks(TRAVELLER)) {
        env.play(List.of(new RegionEvent.Confirm()));
      }
      await(() -> check.requireServedAsAsked(TRAVELLER));
    } else {
      await(() -> check.requireGone(TRAVELLER));
    }
  }

  /** While either region is down, a new process builds and removes a Service in the other. */
  void surviveOutages() {
    for (var down : List.of(TWO, ONE)) {
      env.play(
          List.of(
              new RegionEvent.Outage(down, Integer.MAX_VALUE),
              new ProcessFault.Restart(),
              new RegionEvent.Place(NEWCOMER, down.equals(TWO) ? ONE : TWO)));
      await(() -> check.requireServedAsAsked(NEWCOMER));
      remove(NEWCOMER);
      check.cloudOf(down).faults().clear();
      env.kube.find(TRAVELLER).ifPresent(_ -> check.requireServed(TRAVELLER));
    }
    remove(TRAVELLER);
    check.requireSecondRegionEmpty();
  }

  private void remove(String service) {
    env.play(List.of(new ServiceEvent.Delete(service)));
    await(() -> check.requireGone(service));
  }

  private void await(Runnable law) {
    for (int round = 1; ; round++) {
      env.run(round + 8);
      try {
        law.run();
        return;
      } catch (Violation violation) {
        if (round == MOST_ROUNDS) {
          throw violation;
        }
      }
    }
  }
}
