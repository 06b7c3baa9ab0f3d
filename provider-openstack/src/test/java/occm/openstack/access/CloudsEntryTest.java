package occm.openstack.access;

import static occm.openstack.access.CloudsYaml.CLEAN;
import static occm.openstack.access.CloudsYaml.warnings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import occm.openstack.config.ConfigWarning.Upstream;
import occm.openstack.config.EndpointInterface;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The parts of an entry that openstacksdk reads and the Go controller does not. */
class CloudsEntryTest {
  private static final String TRUST = CLEAN.replace("project_id: p", "trust_id: t");
  private static final String REGIONS =
      CLEAN.replace(
          "region_name: one",
          "regions: [one, {name: two, values: {interface: internal, auth: {project_id: q}}}]");

  private final CloudsYaml clouds;

  CloudsEntryTest(@TempDir Path root) {
    clouds = new CloudsYaml(root);
  }

  @Test
  void aTrustIsUsed() {
    var access = clouds.read(TRUST);

    assertThat(access.credentials().scope()).isEqualTo(new Scope.Trust("t"));
    assertThat(access.warnings())
        .singleElement()
        .matches(warning -> warning.upstream() == Upstream.READS_DIFFERENTLY);
    assertThat(warnings(access)).contains("Set trust-id");
    assertThat(clouds.read(TRUST, "trust-id=t").warnings()).isEmpty();
  }

  @Test
  void aProjectBesideATrustStaysInForceUntilItIsRemoved() {
    var both = CLEAN + "      trust_id: t";

    for (var access : List.of(clouds.read(both), clouds.read(TRUST, "tenant-id=p"))) {
      assertThat(access.credentials().scope()).isEqualTo(new Scope.Project(new Named.ById("p")));
      assertThat(warnings(access)).contains("auth.trust_id is not", "Remove one");
    }
    assertThat(clouds.read(TRUST, "trust-id=mine").credentials().scope())
        .isEqualTo(new Scope.Trust("mine"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "regions: [one, two]",
        "regions: [{name: one}, two]",
        "region_name: [one, two]",
        "region_name: one,two"
      })
  void theFirstOfSeveralRegionsIsUsedUnlessCloudConfNamesOne(String line) {
    var yaml = CLEAN.replace("region_name: one", line);

    assertThat(clouds.read(yaml).endpoints().region()).isEqualTo("one");
    assertThat(warnings(clouds.read(yaml))).contains("Set region");
    assertThat(clouds.read(yaml, "region=two").endpoints().region()).isEqualTo("two");
    assertThat(clouds.read(yaml, "region=two").warnings()).isEmpty();
  }

  @Test
  void onlyTheChosenRegionsValuesOverrideTheEntry() {
    var one = clouds.read(REGIONS);
    var two = clouds.read(REGIONS, "region=two");

    assertThat(one.endpoints().via()).isEqualTo(EndpointInterface.PUBLIC);
    assertThat(one.credentials().scope()).isEqualTo(new Scope.Project(new Named.ById("p")));
    assertThat(two.endpoints().via()).isEqualTo(EndpointInterface.INTERNAL);
    assertThat(two.credentials().scope()).isEqualTo(new Scope.Project(new Named.ById("q")));
    assertThat(two.credentials().identity()).isEqualTo(one.credentials().identity());
    assertThat(warnings(two)).contains("values of the region two");
  }

  @Test
  void aRegionNameBesideRegionsKeepsTheClusterInItsRegion() {
    var access = clouds.read(CLEAN + "    regions: [two, one]");

    assertThat(access.endpoints().region()).isEqualTo("one");
    assertThat(warnings(access)).contains("openstacksdk uses two");
    assertThat(clouds.read(CLEAN + "    regions: [one, two]").warnings()).isEmpty();
  }

  @Test
  void aRegionThatTheListLacksIsUsedWithAWarning() {
    var access = clouds.read(REGIONS, "region=One");

    assertThat(access.endpoints().region()).isEqualTo("One");
    assertThat(warnings(access)).contains("One is not among", "one, two");
  }

  @Test
  void aProfileGivesItsRegionsAndAnAddressWithTheRegionInIt() {
    clouds.write(
        "clouds-public.yaml",
        "public-clouds: {vendor: {regions: [de, nl], auth: {auth_url: 'https://{region_name}.test'}}}");
    var yaml =
        CLEAN
            .replace("region_name: one", "profile: vendor")
            .replace("auth_url: https://k.test", "");

    assertThat(clouds.read(yaml).credentials().keystone()).hasToString("https://de.test/v3");
    assertThat(clouds.read(yaml, "region=nl").credentials().keystone())
        .hasToString("https://nl.test/v3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"profile: ovh", "cloud: ovh", "profile: https://vendor.test"})
  void anUnknownProfileMattersOnlyIfTheEntryLacksKeystonesAddress(String line) {
    var yaml = CLEAN + "    " + line;

    assertThatThrownBy(() -> clouds.read(yaml.replace("auth_url: https://k.test", "")))
        .hasMessageContainingAll("names the profile", "Add auth.auth_url");
    var access = clouds.read(yaml);
    assertThat(access.credentials()).isEqualTo(clouds.read(CLEAN).credentials());
    assertThat(warnings(access)).contains("names the profile", "would not start");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      6 | trust_ld: t                | auth.trust_ld is not read. Did you mean trust_id?
      6 | system_scope: all          | auth.system_scope is not read.
      6 | region_name: two           | auth.region_name is not read. Move it out of auth.
      6 | 'password:hunter2': x      | a field of auth is not read.
      4 | project_name: other        | project_name is not read. Move it under auth.
      4 | interfase: internal        | interfase is not read. Did you mean interface?
      4 | insecure: true             | insecure is not read. Write verify: false
      4 | auth_type: v3oidcpassword  | auth_type v3oidcpassword is not supported
      """,
      quoteCharacter = '`')
  void aFieldThatWouldChangeTheLoginIsNeverDroppedSilently(
      int indent, String line, String expected) {
    assertThat(warnings(clouds.read(CLEAN + " ".repeat(indent) + line)))
        .contains(expected)
        .doesNotContain("hunter2");
  }

  @Test
  void theFieldsOfOtherClientsRaiseNoWarning() {
    var yaml =
        CLEAN + "    auth_type: v3password\n    identity_api_version: 3\n    image_format: raw";

    assertThat(clouds.read(yaml).warnings()).isEmpty();
  }
}
