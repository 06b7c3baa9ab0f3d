package occm.openstack.access;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.core.tls.TlsSettings;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.ConfigException;
import occm.openstack.config.ConfigWarning.Upstream;
import occm.openstack.config.EndpointInterface;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CloudsYamlTest {
  private static final String CLEAN =
      """
      clouds:
        main:
          region_name: one
          auth:
            auth_url: https://k.test
            user_id: u
            password: secret
            project_id: p
      """;

  @TempDir Path root;
  private final Map<String, String> environment = new HashMap<>(Map.of("HOME", "../home"));

  @Test
  void theFilesAreSearchedInOrder() throws IOException {
    var weakestFirst =
        List.of(
            "etc/openstack/clouds.yml",
            "work/clouds.yml",
            "etc/openstack/clouds.yaml",
            "home/.config/openstack/clouds.yaml",
            "work/clouds.yaml");
    for (var place : weakestFirst) {
      write(place, CLEAN.replace("one", place));
      assertThat(access("").endpoints().region()).isEqualTo(place);
    }
    environment.put("OS_CLIENT_CONFIG_FILE", write("a", CLEAN.replace("one", "a")).toString());
    assertThat(access("").endpoints().region()).isEqualTo("a");
    assertThat(access("clouds-file=" + write("b", CLEAN.replace("one", "b"))).endpoints().region())
        .isEqualTo("b");
    assertThatThrownBy(() -> access("clouds-file=absent"))
        .hasMessageContaining("absent does not exist. Correct clouds-file");
  }

  @Test
  void theKeyThenTheVariableNameTheEntry() throws IOException {
    write(
        "work/clouds.yaml",
        CLEAN + CLEAN.replace("clouds:\n  main", "  other").replace("one", "two"));
    assertThatThrownBy(() -> access("")).hasMessageContainingAll("several clouds", "main, other");
    environment.put("OS_CLOUD", "other");
    assertThat(access("").endpoints().region()).isEqualTo("two");
    assertThat(access("cloud=main").endpoints().region()).isEqualTo("one");
    assertThatThrownBy(() -> access("cloud=Main"))
        .hasMessageContainingAll("no cloud named Main", "main, other");
  }

  @Test
  void secureBeatsCloudsWhichBeatsPublicAndEmptyNeverWins() throws IOException {
    write("work/clouds.yaml", CLEAN.replace("region_name: one", "profile: vendor"));

    write("etc/openstack/secure.yaml", "clouds: {main: {auth: {password: stronger, user_id: ''}}}");
    write(
        "work/clouds-public.yaml",
        "public-clouds: {vendor: {region_name: two, auth: {auth_url: 'https://weaker.test'}}}");
    var access = access("");
    assertThat(access.credentials().identity())
        .isEqualTo(new Identity.Password(new Named.ById("u"), new Secret("stronger")));
    assertThat(access.credentials().keystone()).hasToString("https://k.test/v3");
    assertThat(access.endpoints().region()).isEqualTo("two");
  }

  @Test
  void cloudConfWinsEvenWhereTheFilesSayItInDifferentWays() throws IOException {
    write(
        "work/clouds.yaml",
        CLEAN + "      application_credential_id: a\n      application_credential_secret: hunter2");
    var access =
        access("cloud=main region=mine username=me password=mine tenant-name=ours domain-id=d");
    var domain = new Named.Domain("id", "d");
    assertThat(access.credentials().identity())
        .isEqualTo(new Identity.Password(new Named.ByName("me", domain), new Secret("mine")));
    assertThat(access.credentials().scope())
        .isEqualTo(new Scope.Project(new Named.ByName("ours", domain)));
    assertThat(access.endpoints().region()).isEqualTo("mine");
    assertThat(access.warnings())
        .hasSize(5)
        .allMatch(
            warning ->
                warning.upstream() == Upstream.READS_DIFFERENTLY
                    && !warning.message().contains("hunter2"));
  }

  @Test
  void cloudAloneTakesOnlyTheCredentials() throws IOException {
    write("work/clouds.yaml", CLEAN);
    var access = access("use-clouds=false cloud=main");
    assertThat(access.credentials().identity().secret().revealed()).isEqualTo("secret");
    assertThat(access.endpoints().region()).isEmpty();
  }

  @Test
  void whatUpstreamIgnoresIsHonouredWithAWarning() throws IOException {
    write(
        "work/clouds.yaml",
        CLEAN
            + "    verify: False\n    interface: internalURL\n    load_balancer_endpoint_override: https://lb.test");
    var access = access("");
    assertThat(access.credentials().tls().trust()).isInstanceOf(TlsSettings.Trust.Anyone.class);
    assertThat(access.endpoints().via()).isEqualTo(EndpointInterface.INTERNAL);
    assertThat(access.endpoints().overrides()).hasToString("{LOAD_BALANCER=https://lb.test}");
    assertThat(access.warnings()).hasSize(3);
    assertThat(access("tls-insecure=false").credentials().tls().trust())
        .isInstanceOf(TlsSettings.Trust.SystemRoots.class);
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {
        "007, 007",
        "1e3, 1e3",
        "1_000, 1_000",
        "no, no",
        "2024-01-01, 2024-01-01",
        "'null', null",
        "a#b, a#b",
        "${HOME}, ${HOME}"
      })
  void aPasswordStaysTheTextThatWasWritten(String written, String expected) throws IOException {
    write("work/clouds.yaml", CLEAN.replace("secret", written));
    assertThat(access("").credentials().identity().secret().revealed()).isEqualTo(expected);
  }

  static Stream<Arguments> spellings() {
    var windows = "\uFEFF" + CLEAN.replace("\n", "\r\n");
    var merged =
        "base: &base\n  region_name: one\n  auth: {}\n"
            + CLEAN.replace("region_name: one", "<<: *base");
    return Stream.of(
        Arguments.of(windows, "UTF-8"),
        Arguments.of(windows, "UTF-16LE"),
        Arguments.of("# für\n" + CLEAN, "windows-1252"),
        Arguments.of("---\n" + CLEAN + "---\n", "UTF-8"),
        Arguments.of(
            CLEAN.replace("auth_url", "Auth-URL").replace("project_id", "tenant_id"), "UTF-8"),
        Arguments.of(CLEAN.replace("  ", "\t"), "UTF-8"),
        Arguments.of(CLEAN.replace("  ", "\u00a0 "), "UTF-8"),
        Arguments.of(merged, "UTF-8"));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void anotherSpellingGivesTheSameResult(String yaml, Charset charset) throws IOException {
    var file = write("work/clouds.yaml", CLEAN);
    var clean = access("");
    Files.writeString(file, yaml, charset);
    assertThat(access(""))
        .extracting(Access::credentials, Access::endpoints)
        .containsExactly(clean.credentials(), clean.endpoints());
  }

  static Stream<Arguments> refusals() {
    var bomb =
        IntStream.range(1, 30)
            .mapToObj(n -> "a%d: &a%1$d [*a%d, *a%2$d]\n".formatted(n, n - 1))
            .collect(joining("", "a0: &a0 [x]\n", ""));
    return Stream.of(
        Arguments.of(CLEAN.replace("secret", "*hunter2"), "clouds.yaml:7: this is not valid YAML"),
        Arguments.of(
            CLEAN.replace("secret", "hunter2: x"), "clouds.yaml:7: this is not valid YAML"),
        Arguments.of(CLEAN.replace("      password", "\tpassword"), "not tabs"),
        Arguments.of("```yaml\n" + CLEAN + "```\n", "code fence"),
        Arguments.of(bomb + CLEAN, "aliases"),
        Arguments.of("clouds: &c {main: *c}", "aliases"),
        Arguments.of("[".repeat(500_000), "nested"),
        Arguments.of("", "no entry under clouds"),
        Arguments.of("clouds: {main: {region_name: one}}", "(cloud main): auth-url is not set"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("refusals")
  void aBadFileIsRefusedAndNeverQuoted(String yaml, String expected) throws IOException {
    write("work/clouds.yaml", yaml);
    assertThatThrownBy(() -> access(""))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(expected)
        .hasMessageNotContaining("hunter2");
  }

  private Path write(String place, String text) throws IOException {
    Files.createDirectories(root.resolve(place).getParent());
    return Files.writeString(root.resolve(place), text);
  }

  private Access access(String keys) {
    var config = CloudConfig.parse(("[Global] use-clouds " + keys).replace(' ', '\n'), List.of());
    return Access.of(config, new Host(environment, root.resolve("work"), root), new WatchedFiles());
  }
}
