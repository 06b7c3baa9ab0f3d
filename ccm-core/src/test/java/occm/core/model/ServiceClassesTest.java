package occm.core.model;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.rig.ApiServer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServiceClassesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # key | only  | class | the Service is or has                 | verdict
          ''    | false | ''    | ''                                    | serve
          ''    | false | ours  | ''                                    | ignore
          ours  | false | ''    | ''                                    | serve
          ours  | false | ours  | ''                                    | serve
          ours  | false | other | finalizer                             | ignore
          ours  | true  | ours  | ''                                    | serve
          ours  | true  | ''    | finalizer                             | ignore
          ours  | true  | ours  | deleting finalizer                    | clean up
          ours  | true  | ours  | deleting                              | ignore
          ours  | false | other | deleting finalizer                    | ignore
          ours  | true  | ''    | deleting finalizer                    | ignore
          ours  | true  | ''    | finalizer condition                   | report
          ''    | false | ours  | finalizer condition                   | report
          new   | false | ours  | finalizer condition                   | report
          ours  | true  | ''    | condition                             | ignore
          ours  | true  | ''    | deleting finalizer condition          | clean up
          ''    | false | ours  | deleting finalizer condition          | clean up
          ''    | false | ''    | ClusterIP finalizer                   | clean up
          ours  | false | ''    | ClusterIP finalizer                   | ignore
          ours  | true  | ''    | ClusterIP deleting finalizer          | ignore
          ours  | true  | ''    | ClusterIP finalizer condition         | clean up
          ours  | true  | ''    | ClusterIP condition                   | ignore
          """)
  void theClassDecidesOrElseTheCondition(
      String key, boolean only, String asked, String facts, String verdict) {
    var draft = aService("web").ofClass(asked);
    var service =
        ApiServer.copy(
            draft.type(facts.contains("ClusterIP") ? "ClusterIP" : "LoadBalancer").build("uid"),
            facts.contains("deleting"),
            facts.contains("finalizer") ? List.of(Service.FINALIZER) : List.of(),
            Map.of(),
            List.of(),
            Optional.of(new Condition("True", "Ready", ""))
                .filter(_ -> facts.contains("condition")));
    var classes = new ServiceClasses(key, only);

    assertThat(classes.serves(service)).isEqualTo(verdict.equals("serve"));
    assertThat(classes.cleansUp(service)).isEqualTo(verdict.equals("clean up"));
    assertThat(classes.noLongerServed(service).isPresent()).isEqualTo(verdict.equals("report"));
  }
}
