package occm.octavia.settings;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.StringLength;
import occm.core.problem.Problem;
import occm.core.rig.ServiceDraft;
import occm.core.safety.Mode;
import occm.octavia.model.spec.MonitorSpec;
import occm.octavia.service.ServiceSpecs;
import occm.openstack.config.CloudConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsReaderTest {
  private static ServiceSettings read(ServiceDraft service, String... config) {
    return ServiceSpecs.settingsOf(
        service.build("uid"),
        CloudConfig.parse(
            "[LoadBalancer]\n" + String.join("\n", config), LoadBalancerSections.SECTIONS));
  }

  /** Sets the name in each of the places listed: A, K and C, to its own letter. */
  private static ServiceSettings readSetIn(String places, String name, boolean internal) {
    var service =
        aService("web")
            .with("class", "k")
            .with(ServiceDraft.INTERNAL, String.valueOf(internal))
            .with(name, places.contains("A") ? "A" : "");
    return read(
        places.contains("A") || places.contains("†") ? service : service.without(name),
        places.contains("C") ? name + "=C" : "",
        "[LoadBalancerClass \"k\"]",
        places.contains("K") ? name + "=K" : "");
  }

  private static Effective effective(ServiceSettings settings, String name) {
    return settings.effective().stream()
        .filter(found -> found.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({
    "subnet-id, AKC, false, K, CLASS",
    "subnet-id, AKC, true, A, ANNOTATION",
    "subnet-id, AC, false, A, ANNOTATION",
    "subnet-id, †C, false, C, CONFIG",
    "network-id, AKC, false, K, CLASS",
    "network-id, KC, true, K, CLASS",
    "member-subnet-id, AKC, false, A, ANNOTATION",
    "member-subnet-id, KC, false, K, CLASS",
    "floating-network-id, AKC, false, K, CLASS",
    "floating-network-id, †C, false, '', ANNOTATION",
    "floating-subnet-id, AC, false, A, ANNOTATION",
    "flavor-id, †C, false, '', ANNOTATION",
    "availability-zone, AC, false, A, ANNOTATION",
    "node-selector, †C, false, '', ANNOTATION",
    "default-tls-container-ref, †C, false, '', ANNOTATION",
    "lb-method, †, false, ROUND_ROBIN, DEFAULT"
  })
  void precedenceIsUpstreams(
      String name, String places, boolean internal, String value, Effective.Source source) {
    assertThat(effective(readSetIn(places, name, internal), name))
        .isEqualTo(new Effective(name, value, source));
  }

  @ParameterizedTest
  @CsvSource({"AKC, C", "AK, A", "K, K", "'', ''"})
  void theMemberSubnetFallsBackToTheConfiguredOneFirst(String places, String expected) {
    assertThat(readSetIn(places, "subnet-id", false).memberSubnetId()).isEqualTo(expected);
  }

  @Test
  void oneSourceSuppliesAllThreeFloatingSubnetSettings() {
    var floating =
        read(
                aService("web").with("floating-subnet-tags", "edge"),
                "floating-subnet-id=C",
                "floating-subnet=public*")
            .vip()
            .floating();

    assertThat(floating.subnetId()).isEmpty();
    assertThat(floating.pattern().orElseThrow()).hasToString("tags edge");
  }

  @Test
  void monitorDurationsAreCutToSecondsAndMayBeBare() {
    var timing =
        read(
                aService("web").with("health-monitor-max-retries", "+7"),
                "create-monitor",
                "monitor-delay=60",
                "monitor-timeout=2900ms")
            .ports()
            .getFirst()
            .monitor();

    assertThat(timing).contains(new MonitorSpec.Timing(60, 2, 7, 3));
  }

  @Test
  void theSpecsRangesBeatTheAnnotations() {
    var service =
        aService("web")
            .with(
                "service.beta.kubernetes.io/load-balancer-source-ranges",
                "10.0.0.1/8, 10.0.0.0/8 192.0.2.0/24");
    assertThat(read(service).ports().getFirst().tuning().sourceRanges().listed())
        .hasToString("[10.0.0.0/8, 192.0.2.0/24]");

    assertThat(
            read(service.from("198.51.100.0/24"))
                .ports()
                .getFirst()
                .tuning()
                .sourceRanges()
                .listed())
        .hasToString("[198.51.100.0/24]");
  }

  @ParameterizedTest
  @CsvSource({
    "connection-limit, -2, a whole number from -1",
    "timeout-client-data, 5s, a whole number from 0",
    "timeout-client-data, 99999999999, a whole number from 0",
    "x-forwarded-for, yes, true or false",
    "proxy-protocol, v3, 'true, v1, v2 or false'",
    "lb-method, FASTEST, ROUND_ROBIN",
    "subnet-id, ../ports, an ID",
    "hostname, 192.0.2.1, a DNS name",
    "hostname, a_b.example, a DNS name",
    "class, gold, there is none",
    "mode, off, 'repair, report or paused'",
    "listener-tags, 'a,kube_service_x', none starting with",
    "load-balancer-tags, OCCM_cluster_1, none starting with",
    "pool-tags, occm_keep, none starting with",
    "service.beta.kubernetes.io/load-balancer-source-ranges, 10.0.0.1, CIDRs",
    "service.beta.kubernetes.io/load-balancer-source-ranges, ',', CIDRs"
  })
  void anErrorNamesTheAnnotationTheValueAndWhatIsAccepted(
      String name, String value, String accepted) {
    var errors = read(aService("web").with(name, value)).errors();

    assertThat(errors)
        .singleElement()
        .extracting(Problem::message)
        .asString()
        .contains(ServiceDraft.full(name), '"' + value + '"', accepted);
  }

  @Test
  void forwardedForAndProxyExcludeEachOther() {
    assertThat(
            read(aService("web").with("x-forwarded-for", "true").with("proxy-protocol", "v2"))
                .errors())
        .hasSize(1);
  }

  @Test
  void aMalformedModePausesAndAMalformedKeepKeeps() {
    var settings = read(aService("web").with("mode", "stop").with("keep-floatingip", "please"));

    assertThat(settings.mode()).isEqualTo(Mode.PAUSED);
    assertThat(settings.vip().floating().keep()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "keep-floating-ip, Did you mean loadbalancer.openstack.org/keep-floatingip?",
    "proxy_protocol, Did you mean loadbalancer.openstack.org/proxy-protocol?",
    "openstack-internal-load-balancer, Did you mean service.beta.kubernetes.io/openstack-internal-load-balancer?",
    "zzzzzz, Remove it."
  })
  void aMisspeltNameGetsTheNearestRealOne(String name, String advice) {
    assertThat(read(aService("web").with(name, "true")).warnings())
        .extracting(Problem::fix)
        .containsExactly(advice);
  }

  @Test
  void anotherSpellingGivesTheSameSettingsWithAWarning() {
    var respelt =
        read(
            aService("web")
                .with("enable-health-monitor", "TRUE")
                .with("health-monitor-delay", " 9 ")
                .with("lb-method", "source_ip"));
    var clean =
        read(
            aService("web")
                .with("enable-health-monitor", "true")
                .with("health-monitor-delay", "9")
                .with("lb-method", "SOURCE_IP"));

    assertThat(respelt.effective()).isEqualTo(clean.effective());
    assertThat(respelt.warnings()).hasSize(3);
    assertThat(clean.warnings()).isEmpty();
  }

  @Provide
  Arbitrary<String> annotations() {
    return Arbitraries.of(Annotations.ALL.stream().map(setting -> setting.annotation).toList());
  }

  @Property(seed = "1", tries = 2000)
  void anyValueIsEitherReadOrRefusedInOneCleanLine(
      @ForAll("annotations") String name, @ForAll @StringLength(max = 400) String value) {
    var settings = read(aService("web").with(name, value));

    assertThat(settings.errors())
        .allSatisfy(
            error ->
                assertThat(error.message())
                    .contains(name)
                    .doesNotContainPattern("\\p{Cntrl}")
                    .hasSizeLessThan(500));
  }

  @Test
  void theReferenceListsTheCatalogue() throws IOException {
    var page = Path.of("../docs/reference/annotations.md");
    if (Boolean.getBoolean("docs.update")) {
      Files.writeString(page, AnnotationReference.page());
    }

    assertThat(Files.readString(page))
        .as("To renew the page, run this test with -Ddocs.update")
        .isEqualTo(AnnotationReference.page());
  }

  @Test
  void theCatalogueListsEveryDeclaredAnnotation() {
    assertThat(
            Stream.of(Annotations.class.getDeclaredFields())
                .filter(field -> field.getType() == Setting.class))
        .hasSameSizeAs(Annotations.ALL);
  }
}
