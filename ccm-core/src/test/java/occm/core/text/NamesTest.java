package occm.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
  @ParameterizedTest
  @CsvSource({
    "regoin, region",
    "PASWORD, password",
    "user-name, username",
    "userid, user-id",
    "colour,",
    "x,"
  })
  void theNearestNameIsOfferedOnlyIfItIsNear(String typed, String expected) {
    assertThat(NearestName.to(typed, List.of("region", "password", "username", "user-id")))
        .isEqualTo(Optional.ofNullable(expected));
  }

  @Test
  void foreignTextBecomesOneShortLine() {
    assertThat(Printable.line("\na\r\n\u001b[2Jb\u202ec\0", 20)).isEqualTo("a [2Jb c");
    assertThat(Printable.line("😀😀😀", 2)).isEqualTo("😀😀...");
    assertThat(Printable.abridged("😀😀😀", 3)).isEqualTo("😀😀😀");
    assertThat(Printable.abridged("😀abc😀", 2)).isEqualTo("😀...(3 more characters)...😀");
  }
}
