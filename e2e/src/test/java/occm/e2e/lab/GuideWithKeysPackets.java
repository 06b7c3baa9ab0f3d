package occm.e2e.lab;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The guides that add keys to cloud.conf, each with a controller of its own. */
class GuideWithKeysPackets extends Packets {
  @RegisterExtension static final LabBed bed = LabBed.managed();

  static Stream<GuideManifest> guides() throws IOException {
    return GuideManifest.all().stream().filter(guide -> !guide.keys().isEmpty());
  }

  @ParameterizedTest
  @MethodSource("guides")
  void itsServicesAnswer(GuideManifest guide) {
    bed.restart(guide.keys());
    new GuideReader(bed).follow(guide);
  }
}
