package occm.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import occm.core.kube.KubeClient;
import occm.core.kube.KubeConnection;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("-tests.jar"))
          .importPackages("occm");

  /** Each module's packages, and the modules that it may use. */
  private static final Map<String, Set<String>> ARROWS =
      Map.of(
          "core", Set.of(),
          "metadata", Set.of(),
          "sim", Set.of(),
          "openstack", Set.of("core", "metadata"),
          "octavia", Set.of("core", "openstack"),
          "app", Set.of("core", "metadata", "openstack", "octavia"));

  private static String moduleOf(JavaClass type) {
    return type.getPackageName().split("\\.")[1];
  }

  @Test
  void modulesUseOneAnotherOnlyAlongTheArrows() {
    assertThat(CLASSES.stream().map(ArchitectureTest::moduleOf).distinct())
        .isSubsetOf(ARROWS.keySet())
        .contains("core", "openstack", "app", "sim");
    var strays =
        CLASSES.stream()
            .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
            .filter(use -> use.getTargetClass().getPackageName().startsWith("occm."))
            .filter(
                use -> {
                  var from = moduleOf(use.getOriginClass());
                  var to = moduleOf(use.getTargetClass());
                  return !from.equals(to) && !ARROWS.get(from).contains(to);
                });
    assertThat(strays).isEmpty();
  }

  @Test
  void theCloudSideKnowsNoKubernetesClient() {
    noClasses()
        .that()
        .resideInAnyPackage("occm.openstack..", "occm.octavia..", "occm.metadata..", "occm.sim..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(KubeClient.class, KubeConnection.class)
        .check(CLASSES);
  }

  @Test
  void controllersStartNoThreadAndReadNoSystemClock() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "occm.core.node..",
            "occm.core.route..",
            "occm.core.service..",
            "occm.openstack.instances..",
            "occm.openstack.routes..",
            "occm.octavia..")
        .should()
        .callMethod(Instant.class, "now")
        .orShould()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethod(Thread.class, "ofVirtual")
        .orShould()
        .callMethod(Thread.class, "ofPlatform")
        .orShould()
        .callMethod(Thread.class, "startVirtualThread", Runnable.class)
        .orShould()
        .callMethod(Thread.class, "start")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(Executors.class)
        .check(CLASSES);
  }

  @Test
  void thereIsNoStaticState() {
    fields()
        .that()
        .areStatic()
        .and()
        .haveNameNotStartingWith("$")
        .should()
        .beFinal()
        .check(CLASSES);
  }

  @Test
  void packagesAreNamedForWhatTheyDo() {
    noClasses().should().resideInAnyPackage("..util..", "..impl..").check(CLASSES);
  }
}
