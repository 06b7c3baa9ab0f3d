package occm.e2e.install;

import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toMap;
import static occm.e2e.NewService.aService;
import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import occm.e2e.ControlPlane;
import occm.e2e.Folder;
import occm.e2e.OperatorCommand;
import occm.e2e.Repository;
import occm.sim.Simulator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

/**
 * The chart's policies on a real API server, which is this class's own since they outlast a test.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AdmissionPolicyTest {
  private static final String PREFIX = "loadbalancer.openstack.org/";
  private static final String LIMIT = PREFIX + "connection-limit";
  private static final String OURS = "example.com/octavia";
  private static final String ON = "admissionPolicy: {enabled: true}\n";
  private static final Pattern REFUSED = Pattern.compile("(\\S+/\\S+) must be ");

  /** The API server and the controller each report only so many faults of one Service. */
  private static final int PER_SERVICE = 8;

  private ControlPlane cluster;
  private KubernetesClient kube;

  @BeforeAll
  void applyThePoliciesToAClusterThatHasBadValues() {
    cluster = ControlPlane.start();
    kube = cluster.client();
    for (var name : List.of("edited", "released", "deleted", "served")) {
      var service = aService(name).annotated(LIMIT, "many").build();
      service.getMetadata().setFinalizers(List.of("example.com/one"));
      kube.resource(service).create();
    }
    Chart.render(ON + "cloudConfig: {loadBalancer: {load-balancer-class: " + OURS + "}}")
        .objects()
        .stream()
        .filter(object -> object.getKind().startsWith("ValidatingAdmissionPolicy"))
        .forEach(object -> kube.resource(object).create());
    await("the policy is in force")
        .until(() -> !refused(aService("any").annotated(LIMIT, "many").build()).isEmpty());
  }

  @AfterAll
  void stop() {
    cluster.close();
  }

  @Test
  void itRefusesExactlyTheValuesThatTheControllerCallsMalformed() throws IOException {
    var services = packed(AnnotationSamples.all());
    var errors = errorsOfPlan(services);
    var disagreements = new ArrayList<String>();
    int malformed = 0;

    for (var service : services) {
      var refused = refused(service);
      var causes = errors.get("default/" + service.getMetadata().getName());
      for (var annotation : service.getMetadata().getAnnotations().entrySet()) {
        boolean isMalformed =
            causes.stream().anyMatch(cause -> cause.startsWith(annotation.getKey() + " is \""));
        malformed += isMalformed ? 1 : 0;
        if (isMalformed != refused.contains(annotation.getKey())) {
          disagreements.add((isMalformed ? "admitted " : "refused ") + annotation);
        }
      }
    }

    assertThat(disagreements).isEmpty();
    assertThat(malformed).isGreaterThan(300);
  }

  @Test
  void aBadValueThatStaysAsItWasBlocksNoUpdate() {
    patch("edited", "{'spec': {'type': 'NodePort'}}");
    patch(
        "edited",
        "{'spec': {'type': 'LoadBalancer'}, 'metadata': {'annotations': {'%smode': 'report'}}}"
            .formatted(PREFIX));

    assertThatThrownBy(
            () -> patch("edited", "{'metadata': {'annotations': {'%s': 'more'}}}".formatted(LIMIT)))
        .hasMessageContaining(LIMIT + " must be a whole number from -1.");

    patch("edited", "{'metadata': {'annotations': {'%s': null}}}".formatted(LIMIT));
  }

  @Test
  void nothingBlocksTheRemovalOfAFinalizerOrAServiceThatIsBeingDeleted() {
    kube.services().withName("deleted").delete();

    patch(
        "released",
        "{'metadata': {'finalizers': null, 'annotations': {'%s': 'more'}}}".formatted(LIMIT));
    patch("deleted", "{'metadata': {'annotations': {'%s': 'more'}}}".formatted(LIMIT));
    patch("deleted", "{'metadata': {'finalizers': null}}");

    assertThat(kube.services().withName("released").get().getMetadata().getFinalizers()).isEmpty();
    assertThat(kube.services().withName("deleted").get()).isNull();
  }

  @Test
  void whatTheControllerWritesPassesWithoutAWarning() throws IOException {
    var page = Files.readString(Repository.file("docs/reference/annotations.md"));
    var written =
        Pattern.compile("(?m)^\\| `([\\w-]+)` ")
            .matcher(page.substring(page.indexOf("## Written by")))
            .results()
            .map(
                row ->
                    PREFIX
                        + row.group(1)
                        + (row.group(1).matches("load-balancer-id|adopt")
                            ? "=6f1c-2d3e"
                            : "=uid/a, b"));

    assertThat(kubectl(Stream.concat(Stream.of("annotate", "service", "served"), written)))
        .isEqualTo("service/served annotated\n");
  }

  @ParameterizedTest
  @CsvSource({
    "LoadBalancer, , true",
    "LoadBalancer, " + OURS + ", true",
    "LoadBalancer, example.com/other, false",
    "NodePort, , false"
  })
  void onlyServicesThatAreServedAreChecked(String type, String itsClass, boolean checked) {
    var service = aService("any").annotated(LIMIT, "many").build();
    service.getSpec().setType(type);
    service.getSpec().setLoadBalancerClass(itsClass);

    assertThat(refused(service).contains(LIMIT)).isEqualTo(checked);
  }

  @Test
  void aNameWithoutMeaningIsAdmittedWithAWarning() {
    var unknown =
        List.of(
            PREFIX + "conection-limit",
            PREFIX + "hostname.80",
            LIMIT + ".81",
            "service.beta.kubernetes.io/openstack-internal");
    var known = List.of(LIMIT + ".80", LIMIT + ".tcp-80", "example.com/owner");
    var words = new ArrayList<>(List.of("annotate", "--dry-run=server", "service", "served"));
    Stream.concat(unknown.stream(), known.stream()).forEach(name -> words.add(name + "=1"));

    await("the warning")
        .untilAsserted(
            () ->
                assertThat(kubectl(words.stream()))
                    .contains("Warning", "annotated")
                    .contains(unknown)
                    .doesNotContain(known));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          cloudConfig: {}                                                                    | [""]
          cloudConfig: {loadBalancer: {load-balancer-class: a, load-balancer-class-only: true}} | ["a"]
          cloudConfig: {loadBalancer: {Load-Balancer-Class: [a, b], load_balancer_class_only: "Yes"}} | ["b"]
          `secret: {create: false}\nadmissionPolicy: {enabled: true, classes: ["", c]}`        | ["","c"]
          """)
  void theClassesAreThoseOfCloudConf(String values, String classes) {
    assertThat(
            Chart.YAML.asJson(
                Chart.render(values.contains("admissionPolicy") ? values : ON + values).objects()))
        .contains("'') in " + classes.replace("\"", "\\\""));
  }

  @Test
  void itIsOffByDefaultAndNeverGuessesTheClasses() {
    assertThat(Chart.render("").objects())
        .noneMatch(object -> object.getKind().contains("Admission"));
    assertThat(Chart.refusal(ON + "secret: {create: false}")).contains("admissionPolicy.classes");
  }

  /** Each annotation's first value goes on one of the first Services, and so on. */
  private static List<Service> packed(Map<String, List<String>> samples) {
    var services = new ArrayList<Service>();
    for (int round = 0;
        round < samples.values().stream().mapToInt(List::size).max().orElseThrow();
        round++) {
      int index = round;
      var names = samples.keySet().stream().filter(name -> index < samples.get(name).size());
      // An unknown region is the only error that its Service reports, so it shares none.
      var groups =
          names.collect(partitioningBy(name -> name.endsWith("/region"))).values().stream()
              .flatMap(kind -> kind.stream().gather(Gatherers.windowFixed(PER_SERVICE)));
      for (var some : groups.toList()) {
        // Without ranges in the spec, Kubernetes would judge that annotation before the policy
        // does.
        var service =
            aService("sample-" + services.size())
                .with(spec -> spec.setLoadBalancerSourceRanges(List.of("10.0.0.0/8")));
        some.forEach(name -> service.annotated(name, samples.get(name).get(index)));
        services.add(service.build());
        services.getLast().getSpec().getPorts().getFirst().setName("http");
      }
    }
    return services;
  }

  /** By Service, the causes that {@code plan -f} gives for malformed values. */
  private Map<String, List<String>> errorsOfPlan(List<Service> services) {
    // Those left out need cloud.conf, another annotation or a compiler of patterns.
    var namesAType =
        Pattern.compile("^It must be (?!the name of a \\[LoadBalancerClass|false while|a glob)")
            .asPredicate();
    try (var cloud = new Simulator().listen()) {
      var manifest =
          Folder.create("samples")
              .write("services.json", Chart.YAML.asJson(Map.of("kind", "List", "items", services)));
      var plan =
          OperatorCommand.start(
              cluster.adminKubeconfig(),
              cloud.cloudConf(),
              List.of("plan", "-o", "json", "-f", manifest.toString()));
      assertThat(plan.awaitExit()).as(plan.report()).isEqualTo(2);
      return JsonMapper.shared()
          .readTree(plan.log())
          .path("objects")
          .valueStream()
          .collect(
              toMap(
                  entry -> entry.path("name").asString(),
                  entry ->
                      entry
                          .path("errors")
                          .valueStream()
                          .filter(error -> namesAType.test(error.path("fix").asString()))
                          .map(error -> error.path("cause").asString())
                          .toList()));
    }
  }

  /** The annotations for which the API server would refuse the Service. */
  private List<String> refused(Service service) {
    try {
      kube.resource(service).dryRun().create();
      return List.of();
    } catch (KubernetesClientException refusal) {
      var message = refusal.getStatus().getMessage();
      assertThat(message).contains("ValidatingAdmissionPolicy").containsPattern(REFUSED);
      return REFUSED.matcher(message).results().map(found -> found.group(1)).toList();
    }
  }

  private void patch(String name, String json) {
    kube.services()
        .withName(name)
        .patch(PatchContext.of(PatchType.JSON_MERGE), json.replace('\'', '"'));
  }

  private String kubectl(Stream<String> words) {
    return cluster.run(Stream.concat(Stream.of("kubectl"), words).toArray(String[]::new)).output();
  }
}
