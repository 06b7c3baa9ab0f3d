package occm.octavia.settings.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeSelectorTest {
  private static boolean selects(String text) {
    return NodeSelector.TYPE.parse(text).orElseThrow().matches(Map.of("pool", "web", "edge", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      pool!=jobs                 | true
      pool!=web,pool!=zoo        | false
      pool,pool!=web             | false
      pool==web                  | true
      pool==                     | false
      edge==                     | true
      !gpu                       | true
      !pool                      | false
      pool in (api, web),edge    | true
      pool notin (api,web)       | false
      pool in ( )                | false
      edge in (a,)               | true
      """)
  void kubernetesSyntaxSelectsNodes(String text, boolean selected) {
    assertThat(selects(text)).isEqualTo(selected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      pool=                | true
      gpu=                 | false
      , pool = web ,, edge | true
      ,                    | true
      pool=jobs,pool=web   | true
      pool=web,pool=jobs   | false
      pool=jobs,pool       | true
      """)
  void aValueOfTheGoControllerKeepsItsMeaning(String text, boolean selected) {
    assertThat(selects(text)).isEqualTo(selected);
  }

  @Test
  void aSelectorAsLongAsAnAnnotationIsRead() {
    assertThat(selects("pool,".repeat(25_000) + "pool in (" + "a,".repeat(60_000) + "web)"))
        .isTrue();
  }
}
