package occm.e2e.lab;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import occm.e2e.lab.Call.Transport;

/**
 * One state of a drawn Service.
 *
 * @param pods how many of the three Nodes have one
 * @param guest whether a second Service, drawn alike, is in its group
 */
record Draw(
    Fixed fixed,
    boolean udp,
    int port,
    boolean local,
    int pods,
    boolean podMembers,
    Monitor monitor,
    boolean ranges,
    Tls tls,
    boolean guest) {
  enum Family {
    IPV4,
    IPV6,
    BOTH
  }

  enum Monitor {
    DEFAULT,
    ON,
    OFF
  }

  enum Tls {
    NONE,
    TERMINATED,
    TO_THE_PODS
  }

  /** What no edit can change without a rebuild. */
  record Fixed(boolean ovn, Family family, boolean grouped) {}

  /** The successive states of one Service. A longer series starts with the shorter one. */
  static List<Draw> series(long seed, int length) {
    var random = new SplittableRandom(seed);
    var fixed =
        new Fixed(
            random.nextBoolean(),
            oneOf(random, Family.IPV4, Family.IPV4, Family.IPV6, Family.BOTH),
            random.nextInt(3) == 0);
    return Stream.generate(() -> next(random, fixed)).limit(length).toList();
  }

  private static Draw next(RandomGenerator random, Fixed fixed) {
    // The lab's amphorae carry no UDP. TLS on ovn is only ever refused, so it is rare.
    boolean udp = fixed.ovn() && random.nextInt(3) == 0;
    boolean tls = !udp && random.nextInt(fixed.ovn() ? 10 : 2) == 0;
    return new Draw(
        fixed,
        udp,
        oneOf(random, 80, 80, 80, 443),
        random.nextBoolean(),
        random.nextInt(1, 4),
        random.nextInt(3) == 0,
        oneOf(
            random,
            Monitor.DEFAULT,
            Monitor.DEFAULT,
            Monitor.DEFAULT,
            Monitor.ON,
            Monitor.ON,
            Monitor.OFF),
        random.nextBoolean(),
        tls ? oneOf(random, Tls.TERMINATED, Tls.TO_THE_PODS) : Tls.NONE,
        fixed.grouped() && random.nextBoolean());
  }

  @SafeVarargs
  private static <T> T oneOf(RandomGenerator random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** The reasons for which this draw may be not Ready. */
  Set<String> excuses() {
    var reasons = new HashSet<String>();
    if (fixed.ovn() && (tls != Tls.NONE || (podMembers && monitor == Monitor.ON))) {
      reasons.add("UnsupportedSetting");
    }

    return reasons;
  }

  boolean mayHaveMonitor() {
    return monitor == Monitor.ON || (local && monitor == Monitor.DEFAULT);
  }

  Transport transport() {
    if (udp) {
      return Transport.UDP;
    }
    return tls == Tls.NONE ? Transport.TCP : Transport.TLS;
  }
}
