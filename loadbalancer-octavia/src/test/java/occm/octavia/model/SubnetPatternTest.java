package occm.octavia.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import occm.openstack.network.Subnet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SubnetPatternTest {
  private static boolean matches(
      String name, String tags, String subnetName, String... subnetTags) {
    return SubnetPattern.parse(name, tags)
        .orElseThrow()
        .matches(new Subnet("", subnetName, "", "", "", List.of(subnetTags), List.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "pub* public true",
        "pub* republic false",
        "pub?ic public true",
        "a.b axb false",
        "net[0-2] net1 true",
        "net[!0-2] net1 false",
        "{a,b}-x b-x true",
        "{a,{b,c}}x cx true",
        "a,b a,b true",
        "a\\* a* true",
        "a\\* ab false",
        "!pub* public false",
        "!pub* edge true",
        "~pub.* public true",
        "~pub public false",
        "!~p[a-z]+ public false",
        "(a) (a) true"
      })
  void aNameMatchesWhole(String pattern, String name, boolean expected) {
    assertThat(matches(pattern, "", name)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "a,b false true true",
        "&a,b false false true",
        "!a,b true true false",
        "!&a,b true false false"
      })
  void tagsFollowNeutronsFourFilters(
      String pattern, boolean withNone, boolean withOne, boolean withBoth) {
    assertThat(
            List.of(
                matches("", pattern, "s"),
                matches("", pattern, "s", "a"),
                matches("", pattern, "s", "a", "b")))
        .containsExactly(withNone, withOne, withBoth);
  }

  @Test
  void nameAndTagsMustBothHold() {
    assertThat(
            List.of(
                matches("s*", "a", "s1", "a"),
                matches("s*", "a", "t1", "a"),
                matches("s*", "a", "s1")))
        .containsExactly(true, false, false);
  }

  static Stream<String> unusable() {
    return Stream.of(
        "[",
        "{a",
        "~(",
        "~(a)\\1",
        "~((a{1000}){1000}){1000}",
        "~((a{1,999}){0,999}){999,}",
        "~" + "(".repeat(5000));
  }

  @ParameterizedTest
  @MethodSource("unusable")
  void whatIsMalformedOrHugeIsRefused(String pattern) {
    assertThat(SubnetPattern.parse(pattern, "")).isEmpty();
  }

  @Property(seed = "1", tries = 3000)
  void aLeadingBangNegatesAnyPattern(
      @ForAll
          @Chars({
            'a', '1', '*', '?', '[', ']', '{', '}', ',', '\\', '~', '(', ')', '-', '^', '|', '+'
          })
          @StringLength(min = 1, max = 14)
          String pattern) {
    var subnet = new Subnet("", "a1", "", "", "", List.of(), List.of());

    assertThat(SubnetPattern.parse("!" + pattern, "").map(negated -> !negated.matches(subnet)))
        .isEqualTo(SubnetPattern.parse(pattern, "").map(plain -> plain.matches(subnet)));
  }
}
