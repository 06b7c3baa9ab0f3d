package occm.app.wiring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import occm.openstack.config.ConfigKey;
import occm.openstack.config.GlobalKeys;
import occm.openstack.config.MetadataKeys;
import occm.openstack.config.RegionKeys;
import org.junit.jupiter.api.Test;

class ConfigReferenceTest {
  private static final Path PAGE = Path.of("../docs/reference/cloud-conf.md");

  @Test
  void thePageListsTheCatalogue() throws IOException {
    var sections =
        Stream.concat(
            Stream.of(GlobalKeys.SECTION, MetadataKeys.SECTION), Controllers.SECTIONS.stream());
    var generated = ConfigReference.page("Keys of cloud.conf", sections.toList());
    if (Boolean.getBoolean("docs.update")) {
      Files.writeString(PAGE, generated);
    }
    assertThat(Files.readString(PAGE))
        .as("To renew the page, run this test with -Ddocs.update")
        .isEqualTo(generated);
  }

  @Test
  void theRulesOfInheritanceNameOnlyKeysThatExist() {
    var keys =
        Stream.concat(Stream.of(GlobalKeys.SECTION), Controllers.SECTIONS.stream())
            .filter(spec -> RegionKeys.OVERRIDDEN.contains(spec.name()))
            .flatMap(spec -> spec.keys().stream())
            .map(ConfigKey::name)
            .toList();

    assertThat(keys)
        .doesNotHaveDuplicates()
        .containsAll(RegionKeys.CLUSTER_WIDE)
        .containsAll(RegionKeys.NEVER_INHERITED)
        .containsAll(RegionKeys.FOR_ANY_CLOUD)
        .containsAll(RegionKeys.GROUPS.stream().flatMap(List::stream).toList());
  }
}
