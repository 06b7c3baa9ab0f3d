package occm.octavia.settings;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.stream.Stream;
import occm.octavia.model.stored.StateAnnotation;

/** Renders the catalogue of annotations as the CEL of the chart's two admission policies. */
final class AdmissionPolicy {
  private AdmissionPolicy() {}

  static String file() {
    var typeOf = new ArrayList<String>();
    var rules = new LinkedHashSet<String>();
    for (var setting : Annotations.ALL) {
      var expected = setting.type.expected();
      var rule = AdmissionRule.of(setting);
      typeOf.add("'%s': \"%s\"".formatted(setting.annotation, expected));
      rules.add("\"%s\": [r'%s', r'%s']".formatted(expected, rule.form(), rule.fault()));
    }
    var perPort =
        Annotations.ALL.stream()
            .filter(setting -> setting.is(Setting.Trait.PER_PORT))
            .map(setting -> setting.annotation);
    var written = Stream.of(StateAnnotation.values()).map(StateAnnotation::annotation);
    return """
        # Generated from the catalogue of annotations: run AdmissionPolicyTest with -Ddocs.update=true.
        variables:
          # The annotations of ours that this request adds or changes.
          - name: changed
            expression: >-
              !has(object.metadata.annotations) ? [] : object.metadata.annotations.filter(name,
              name.matches(r'^(loadbalancer\\.openstack\\.org/|service\\.beta\\.kubernetes\\.io/(openstack-|load-balancer-source-))')
              && !(oldObject != null && has(oldObject.metadata.annotations) && name in oldObject.metadata.annotations
              && oldObject.metadata.annotations[name] == object.metadata.annotations[name]))
          - name: types
            expression: |-
              {
        %s
              }
          - name: perPort
            expression: |-
              [
        %s
              ]
          - name: suffixed
            expression: variables.changed.filter(name, name.substring(0, name.lastIndexOf('.')) in variables.perPort)
        deny:
          variables:
            # For each type, what a value must match, and what it must not.
            - name: rules
              expression: |-
                {
        %s
                }
            # Each changed setting as its name, type and value.
            - name: settings
              expression: >-
                variables.changed.map(name, name in variables.types || name in variables.suffixed, [
                string(name),
                variables.types[name in variables.types ? string(name) : name.substring(0, name.lastIndexOf('.'))],
                string(object.metadata.annotations[name])])
            - name: faults
              expression: >-
                variables.settings.map(one, one[2] != ''
                && (!one[2].matches(variables.rules[one[1]][0]) || one[2].matches(variables.rules[one[1]][1])),
                one[0] + ' must be ' + one[1] + '.')
        warn:
          variables:
            - name: written
              expression: |-
                [
        %s
                ]
            - name: faults
              expression: >-
                variables.changed.map(name,
                !(name in variables.types || name in variables.suffixed || name in variables.written),
                string(name) + ' has no meaning. Check its spelling.')
                + variables.suffixed.map(name,
                !object.spec.ports.exists(port, name.endsWith('.' + string(port.port)) || (has(port.name) && name.endsWith('.' + port.name))),
                string(name) + ' is for a port that the Service does not have.')
        """
        .formatted(
            items(typeOf.stream(), 8),
            items(perPort.map("'%s'"::formatted), 8),
            items(rules.stream(), 10),
            items(written.map("'%s'"::formatted), 10));
  }

  private static String items(Stream<String> items, int indent) {
    return items.collect(joining(",\n")).indent(indent).stripTrailing();
  }
}
