package occm.app.lifecycle;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import occm.app.wiring.CloudAccess;
import occm.core.problem.ProblemException;
import occm.core.time.Timekeeper;
import occm.openstack.config.ConfigException;
import occm.openstack.session.CloudRegion;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The first login to each region. Work starts once any has succeeded, since one region's outage or
 * expired password must not stop the others.
 */
final class RegionLogins {
  private enum State {
    UNTRIED,
    /** Only a change of the configuration can help. */
    REFUSED,
    /** Keystone or Nova does not answer. */
    UNAVAILABLE,
    ANSWERS
  }

  private static final Logger LOG = LoggerFactory.getLogger(RegionLogins.class);

  private final List<CloudRegion> regions;
  private final Timekeeper time;
  private final Map<String, State> states = new ConcurrentHashMap<>();
  private final CountDownLatch first = new CountDownLatch(1);

  RegionLogins(List<CloudRegion> regions, Timekeeper time) {
    this.regions = regions;
    this.time = time;
    regions.forEach(region -> states.put(region.name(), State.UNTRIED));
  }

  /** Tries until the region's Nova has answered. Throws if every region has refused its login. */
  void connect(CloudRegion region) throws InterruptedException {
    StartupRetry.until(
        () -> attempt(region, region.session()::connect),
        _ -> states.values().stream().allMatch(State.REFUSED::equals),
        time);
    first.countDown();
    StartupRetry.until(
        () -> attempt(region, () -> CloudAccess.readNova(region.session())), _ -> false, time);
    states.put(region.name(), State.ANSWERS);
    LOG.info(
        "Logged in to OpenStack, and Nova answers{}",
        regions.size() > 1 ? " in region " + region.name() : "");
  }

  void awaitFirst() throws InterruptedException {
    first.await();
  }

  /** A wrong section must stop a rollout, and a region that is down must not. */
  boolean isReady() {
    return states.containsValue(State.ANSWERS)
        && !states.containsValue(State.REFUSED)
        && !states.containsValue(State.UNTRIED);
  }

  private void attempt(CloudRegion region, Runnable call) {
    try {
      call.run();
    } catch (ProblemException failure) {
      states.put(
          region.name(), failure instanceof ConfigException ? State.REFUSED : State.UNAVAILABLE);
      throw regions.size() > 1 ? new ProblemException(region.locate(failure.problem())) : failure;
    }
  }
}
