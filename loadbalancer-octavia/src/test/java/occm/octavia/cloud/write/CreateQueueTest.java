package occm.octavia.cloud.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import occm.octavia.model.step.Step;
import occm.octavia.rig.Given;
import org.junit.jupiter.api.Test;

class CreateQueueTest {
  private final CreateQueue queue = new CreateQueue();

  @Test
  void aThirdRequestWaitsUntilOneOfTwoIsAnswered() {
    var first = queue.join();
    var third = queue.join();
    assertThat(first.comesWithin(Duration.ZERO)).isTrue();
    assertThat(queue.join().comesWithin(Duration.ZERO)).isTrue();
    assertThat(third.comesWithin(Duration.ZERO)).isFalse();

    first.close();
    first.close();

    assertThat(third.comesWithin(Duration.ZERO)).isTrue();
    assertThat(queue.join().comesWithin(Duration.ZERO))
        .as("closing twice frees one turn")
        .isFalse();
  }

  @Test
  void aCreateThatQueuesHasItsGroupMadeAndPutOnThePortsFirst() {
    var steps = new Given().configure("manage-security-groups=true").asNew().plan().steps();
    var ordered = Step.groupsFirst(steps);

    assertThat(ordered)
        .extracting(step -> step.action().getClass().getSimpleName())
        .containsExactly("CreateGroup", "AddRules", "AddToPorts", "CreateLoadBalancer", "Allocate");
  }
}
