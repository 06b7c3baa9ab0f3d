package occm.e2e.install;

import static org.assertj.core.api.Assertions.assertThat;

import occm.e2e.Testbed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The image of the native binary. Only {@code ./test --native} builds one, and runs this. */
class NativeImageRun {
  @RegisterExtension final Testbed bed = new Testbed();

  @Test
  void theImageHoldsNoJavaAndRunsAsTheDaemonSetsPod() throws Exception {
    var image = Image.unpack(Artifact.NATIVE_IMAGE);

    MainJob.isDoneAsTheDaemonSetsPod(image, bed);

    assertThat(image.root().resolve("opt/occm")).doesNotExist();
    assertThat(image.root().resolve("usr/share/doc/openstack-cloud-controller-manager/NOTICE"))
        .exists();
  }
}
