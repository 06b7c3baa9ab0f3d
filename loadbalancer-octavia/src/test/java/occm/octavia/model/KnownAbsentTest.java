package occm.octavia.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import occm.octavia.rig.Given;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KnownAbsentTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
"""
nothing was deleted              | none     | other   | false | ''
it lacked the Service's tag      | untagged | other   | false | ''
the project was never listed     | tagged   | never   | true  | ''
no other had one of the names    | tagged   | other   | true  | current in-tree
another had the name             | tagged   | current | true  | in-tree
another had the in-tree name     | tagged   | in-tree | true  | current
""")
  void afterADeletion(
      String rule, String deleted, String listed, boolean idIsAbsent, String absentNames) {
    var given = new Given();
    var names = given.request().names();
    var spelt = Map.of("current", names.loadBalancer(), "in-tree", names.inTreeLoadBalancer());
    var root = deleted.equals("untagged") ? given.lb.root.tags() : given.lb.root;
    var project = Map.of("lb", names.loadBalancer(), "second", spelt.getOrDefault(listed, listed));

    var absent =
        KnownAbsent.afterDeleting(
            Optional.of(root.build()).filter(_ -> !deleted.equals("none")),
            names,
            Optional.of(project).filter(_ -> !listed.equals("never")));

    assertThat(absent.ids().contains("lb")).as(rule).isEqualTo(idIsAbsent);
    assertThat(absent.names())
        .as(rule)
        .containsExactlyInAnyOrderElementsOf(
            spelt.keySet().stream().filter(absentNames::contains).map(spelt::get).toList());
  }
}
