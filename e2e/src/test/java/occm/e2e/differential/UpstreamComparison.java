package occm.e2e.differential;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.e2e.Testbed;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * Runs random Services through upstream's controller and this one, and has each take over from the
 * other. It needs {@code -Dupstream.binary}, so its name keeps it out of an ordinary run.
 */
class UpstreamComparison {
  private static final long SEED = Long.getLong("upstream.seed", 1);
  private static final int SERVICES_PER_SITE = 24;

  @RegisterExtension final Testbed bed = new Testbed();

  private final List<String> unexplained = new ArrayList<>();
  private final Map<Difference, Set<String>> explained = new EnumMap<>(Difference.class);

  static IntStream sites() {
    return Stream.of(System.getProperty("upstream.sites", "0,1,2,3,4,5,6,7,8,9").split(","))
        .mapToInt(Integer::parseInt);
  }

  @ParameterizedTest(name = "site {0}")
  @MethodSource("sites")
  void bothControllersBuildTheSameCloudAndInheritItWithoutAWrite(int site) {
    var binary = Path.of(System.getProperty("upstream.binary", "")).toAbsolutePath();
    assertThat(binary).as("-Dupstream.binary, the path of upstream's controller").isRegularFile();

    var theirs = new Handover(bed, binary, SEED, site, SERVICES_PER_SITE).run(true);
    var ours = new Handover(bed, binary, SEED, site, SERVICES_PER_SITE).run(false);

    theirs.combinations.forEach(combination -> compare(combination, theirs, ours));
    checkHeir(theirs, "our");
    checkHeir(ours, "upstream's");
    long servedByBoth =
        theirs.built.keySet().stream()
            .filter(name -> theirs.built.get(name).isServed() && ours.built.get(name).isServed())
            .count();
    var counts =
        explained.entrySet().stream()
            .map(known -> known.getKey() + " " + known.getValue().size())
            .toList();
    System.out.printf(
        "Site %d: both serve %d of %d; %s%n", site, servedByBoth, SERVICES_PER_SITE, counts);
    assertThat(String.join("\n", unexplained))
        .as("Octavia 2.%d, %s", ours.site.cloud.settings().octaviaMinorVersion(), ours.site.config)
        .isEmpty();
    assertThat(servedByBoth).as("Services that both serve").isGreaterThan(SERVICES_PER_SITE / 4);
  }

  private void compare(Combination combination, Handover theirs, Handover ours) {
    var name = combination.name();
    var upstream = theirs.built.get(name);
    var here = ours.built.get(name);
    if (upstream.isServed() != here.isServed()) {
      var refuser = upstream.isServed() ? ours : theirs;
      note(
          combination,
          upstream.isServed() ? "refused here" : "refused upstream",
          refuser.makersRefusals.get(name));
      return;
    }
    var keys = new TreeSet<>(upstream.values.keySet());
    keys.addAll(here.values.keySet());
    for (var key : keys) {
      if (!Objects.equals(upstream.values.get(key), here.values.get(key))) {
        note(
            combination,
            key,
            "upstream " + upstream.values.get(key) + ", here " + here.values.get(key));
      }
    }
  }

  private void checkHeir(Handover handover, String whose) {
    for (var write : handover.heirsWrites) {
      var kind = write.path().replaceAll("lbaas/|/[0-9a-f-]{36}", "");
      attribute(handover, write + " " + write.body(), whose + " write to " + kind);
    }
    for (var combination : handover.combinations) {
      if (handover.heirsRefusals.containsKey(combination.name())) {
        note(combination, whose + " refusal", handover.heirsRefusals.get(combination.name()));
      }
      if (handover.republished.contains(combination.name())) {
        note(combination, whose + " change of status", "");
      }
    }
    handover.leftovers.stream()
        .filter(
            resource ->
                handover.combinations.stream()
                    .noneMatch(combination -> keeps(combination, resource)))
        .forEach(resource -> attribute(handover, resource.toString(), whose + " leftover"));
  }

  /** To a Service whose resources it mentions. On a shared load balancer that may be either. */
  private void attribute(Handover handover, String detail, String fact) {
    handover.combinations.stream()
        .filter(
            combination ->
                handover.built.get(combination.name()).ids.stream().anyMatch(detail::contains))
        .min(comparing(combination -> Difference.explaining(combination, fact).isEmpty()))
        .ifPresentOrElse(
            combination -> note(combination, fact, detail),
            () -> unexplained.add(fact + " of no Service: " + detail));
  }

  private static boolean keeps(Combination combination, JsonNode resource) {
    return resource.has("floating_ip_address")
        && (resource
                .path("floating_ip_address")
                .asString()
                .equals(combination.spec().getLoadBalancerIP())
            || (combination.has("keep-floatingip")
                && resource
                    .path("description")
                    .asString()
                    .contains("/" + combination.name() + " ")));
  }

  private void note(Combination combination, String fact, String detail) {
    var known = Difference.explaining(combination, fact);
    if (known.isPresent()) {
      explained.computeIfAbsent(known.get(), _ -> new TreeSet<>()).add(combination.name());
      return;
    }
    if (!unexplained.contains(combination.toString())) {
      unexplained.add(combination.toString());
    }
    unexplained.add("  " + combination.name() + ": " + fact + ": " + detail);
  }
}
