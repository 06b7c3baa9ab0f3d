package occm.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ColonSeparatedTest {
  @Test
  void separatorsAndEmptyFieldsSurvive() {
    var fields = List.of("https://keys:9311/a", "", "east, 100%", "");

    assertThat(ColonSeparated.join(fields))
        .isEqualTo("https%3A%2F%2Fkeys%3A9311%2Fa::east%2C+100%25:");
    assertThat(ColonSeparated.split(ColonSeparated.join(fields))).contains(fields);
  }

  @Test
  void anItemWithAStrayPercentSignIsNotRead() {
    assertThat(ColonSeparated.split("TCP:100%")).isEmpty();
  }
}
