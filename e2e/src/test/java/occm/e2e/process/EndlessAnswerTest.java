package occm.e2e.process;

import static occm.e2e.NewService.aService;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Service;
import java.io.IOException;
import java.util.stream.IntStream;
import occm.e2e.Testbed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EndlessAnswerTest {
  private static final int SERVICES = 20;

  @RegisterExtension final Testbed bed = new Testbed();

  @Test
  void aControllerWithLittleMemoryReportsEndlessAnswersAndRecovers() throws IOException {
    try (var neutron = new EndlessNeutron(bed.cloud())) {
      bed.node("worker-0");
      var controller =
          bed.controller()
              .configured(neutron.override())
              // The heap that a memory limit of 192Mi gives.
              .runtimeOptions("-Xmx96m")
              .start()
              .process();
      bed.awaitInitialised("worker-0");

      neutron.endless = true;
      IntStream.range(0, SERVICES).forEach(i -> aService("web-" + i).createIn(bed.kube()));
      controller.awaitThat("each Service names the limit", () -> refusals() == SERVICES);

      neutron.endless = false;
      IntStream.range(0, SERVICES).forEach(i -> bed.awaitAddress("web-" + i));
      assertThat(controller.isAlive()).isTrue();
    }
  }

  private long refusals() {
    return bed.kube().services().list().getItems().stream()
        .map(Service::getStatus)
        .flatMap(status -> status.getConditions().stream())
        .filter(condition -> condition.getMessage().contains("limit of 12 MiB"))
        .count();
  }
}
