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
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * Runs random Services through upstream's controller and this one, and has each take over from the
 * other. It needs {@code -Dupstream.binary}, so its name keeps it out of an ordinary run.
 */
@Execution(ExecutionMode.SAME_THREAD) // Each environment alone keeps two cores busy.
class UpstreamComparison {
  private static final long SEED = Long.getLong("upstream.seed", 1);
  private static final int SERVICES_PER_ENVIRONMENT = 24;

  @RegisterExtension final Testbed bed = new Testbed();

  private final List<String> unexplained = new ArrayList<>();
  private final Map<Difference, Set<String>> explained = new EnumMap<>(Difference.class);

  static IntStream environments() {
    return Stream.of(System.getProperty("upstream.clouds", "0,1,2,3,4,5,6,7,8,9").split(","))
        .mapToInt(Integer::parseInt);
  }

  @ParameterizedTest(name = "environment {0}")
  @MethodSource("environments")
  void bothControllersBuildTheSameCloudAndInheritItWithoutAWrite(int environment) {
    var binary = Path.of(System.getProperty("upstream.binary", "")).toAbsolutePath();
    assertThat(binary).as("-Dupstream.binary, the path of upstream's controller").isRegularFile();

    var theirs = new Handover(bed, binary, SEED, environment, SERVICES_PER_ENVIRONMENT).run(true);
    var ours = new Handover(bed, binary, SEED, environment, SERVICES_PER_ENVIRONMENT).run(false);

    theirs.cases.forEach(serviceCase -> compare(serviceCase, theirs, ours));
    checkSuccessor(theirs, "our");
    checkSuccessor(ours, "upstream's");
    long servedByBoth =
        theirs.built.keySet().stream()
            .filter(name -> theirs.built.get(name).isServed() && ours.built.get(name).isServed())
            .count();
    var counts =
        explained.entrySet().stream()
            .map(known -> known.getKey() + " " + known.getValue().size())
            .toList();
    System.out.printf(
        "Environment %d: both serve %d of %d; %s%n",
        environment, servedByBoth, SERVICES_PER_ENVIRONMENT, counts);
    assertThat(String.join("\n", unexplained))
        .as(
            "Octavia 2.%d, %s",
            ours.environment.cloud.settings().octaviaMinorVersion(), ours.environment.config)
        .isEmpty();
    assertThat(servedByBoth)
        .as("Services that both serve")
        .isGreaterThan(SERVICES_PER_ENVIRONMENT / 4);
  }

  private void compare(ServiceCase serviceCase, Handover theirs, Handover ours) {
    var name = serviceCase.name();
    var upstream = theirs.built.get(name);
    var here = ours.built.get(name);
    if (upstream.isServed() != here.isServed()) {
      var refuser = upstream.isServed() ? ours : theirs;
      note(
          serviceCase,
          upstream.isServed() ? "refused here" : "refused upstream",
          refuser.creatorRefusals.get(name));
      return;
    }
    var keys = new TreeSet<>(upstream.values.keySet());
    keys.addAll(here.values.keySet());
    for (var key : keys) {
      if (!Objects.equals(upstream.values.get(key), here.values.get(key))) {
        note(
            serviceCase,
            key,
            "upstream " + upstream.values.get(key) + ", here " + here.values.get(key));
      }
    }
  }

  private void checkSuccessor(Handover handover, String whose) {
    for (var write : handover.successorWrites) {
      var kind = write.path().replaceAll("lbaas/|/[0-9a-f-]{36}", "");
      attribute(handover, write + " " + write.body(), whose + " write to " + kind);
    }
    for (var serviceCase : handover.cases) {
      if (handover.successorRefusals.containsKey(serviceCase.name())) {
        note(serviceCase, whose + " refusal", handover.successorRefusals.get(serviceCase.name()));
      }
      if (handover.republished.contains(serviceCase.name())) {
        note(serviceCase, whose + " change of status", "");
      }
    }
    handover.leftovers.stream()
        .filter(
            resource ->
                handover.cases.stream().noneMatch(serviceCase -> keeps(serviceCase, resource)))
        .forEach(resource -> attribute(handover, resource.toString(), whose + " leftover"));
  }

  /** Charges a difference to a Service whose resources it names; if shared, to either Service. */
  private void attribute(Handover handover, String detail, String fact) {
    handover.cases.stream()
        .filter(
            serviceCase ->
                handover.built.get(serviceCase.name()).ids.stream().anyMatch(detail::contains))
        .min(comparing(serviceCase -> Difference.explaining(serviceCase, fact).isEmpty()))
        .ifPresentOrElse(
            serviceCase -> note(serviceCase, fact, detail),
            () -> unexplained.add(fact + " of no Service: " + detail));
  }

  private static boolean keeps(ServiceCase serviceCase, JsonNode resource) {
    return resource.has("floating_ip_address")
        && (resource
                .path("floating_ip_address")
                .asString()
                .equals(serviceCase.spec().getLoadBalancerIP())
            || (serviceCase.has("keep-floatingip")
                && resource
                    .path("description")
                    .asString()
                    .contains("/" + serviceCase.name() + " ")));
  }

  private void note(ServiceCase serviceCase, String fact, String detail) {
    var known = Difference.explaining(serviceCase, fact);
    if (known.isPresent()) {
      explained.computeIfAbsent(known.get(), _ -> new TreeSet<>()).add(serviceCase.name());
      return;
    }
    if (!unexplained.contains(serviceCase.toString())) {
      unexplained.add(serviceCase.toString());
    }
    unexplained.add("  " + serviceCase.name() + ": " + fact + ": " + detail);
  }
}
