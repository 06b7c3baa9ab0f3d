package occm.e2e.lab;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The guides that need only the cloud.conf of the install guide, which share a controller. */
class GuidePackets extends Packets {
  @RegisterExtension static final LabBed bed = LabBed.managed();

  static Stream<GuideManifest> guides() throws IOException {
    return GuideManifest.all().stream().filter(guide -> guide.keys().isEmpty());
  }

  @ParameterizedTest
  @MethodSource("guides")
  @AtOnce
  void itsServicesAnswer(GuideManifest guide) {
    new GuideReader(bed).follow(guide);
  }
}
