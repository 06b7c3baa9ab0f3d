package occm.app.nativeimage;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.app.command.terminal.Report;
import occm.core.problem.Problem;
import occm.openstack.api.ServiceApi;
import occm.openstack.network.Port;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.MemberChecksum;
import occm.openstack.octavia.Octavia;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.introspect.BeanPropertyDefinition;
import tools.jackson.databind.json.JsonMapper;

/** What Jackson would use, but the native binary lacks, shows there only when that code runs. */
class ReflectedTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(
              "occm.core", "occm.openstack", "occm.metadata", "occm.octavia", "occm.app");
  // Jackson reads and writes these with code of its own, or by a constructor that the metadata
  // lists.
  private static final Set<Class<?>> BUILT_IN =
      Set.of(
          String.class,
          Object.class,
          Boolean.class,
          Integer.class,
          Long.class,
          Instant.class,
          Optional.class,
          List.class,
          Set.class,
          Map.class,
          JsonNode.class);

  /** The reports, and the type of each class literal in a class that calls Jackson or the cloud. */
  private static Stream<Class<?>> roots() {
    var literals =
        CLASSES.stream()
            .filter(
                user ->
                    user.getDirectDependenciesFromSelf().stream()
                        .map(Dependency::getTargetClass)
                        .anyMatch(
                            used ->
                                used.getName().startsWith("tools.jackson")
                                    || used.isEquivalentTo(ServiceApi.class)
                                    || used.isEquivalentTo(Octavia.class)))
            .flatMap(
                user ->
                    user.getCodeUnits().stream()
                        .flatMap(
                            code ->
                                code.getReferencedClassObjects().stream()
                                    .map(literal -> literal.getValue())
                                    .filter(type -> !type.equals(user))))
            .filter(type -> type.getName().startsWith("occm."));
    var reports =
        CLASSES.stream().filter(type -> type.isAssignableTo(Report.class) && !type.isInterface());
    return Stream.concat(literals, reports).map(JavaClass::reflect);
  }

  private static void collect(Type type, Set<Class<?>> found) {
    if (type instanceof ParameterizedType generic) {
      collect(generic.getRawType(), found);
      Stream.of(generic.getActualTypeArguments()).forEach(argument -> collect(argument, found));
    } else if (type instanceof Class<?> plain
        && !plain.isPrimitive()
        && found.add(plain)
        && plain.isRecord()) {
      Stream.of(plain.getRecordComponents())
          .filter(part -> !part.getAccessor().isAnnotationPresent(JsonIgnore.class))
          .forEach(part -> collect(part.getGenericType(), found));
    }
  }

  private static Set<Class<?>> bound() {
    var found = new HashSet<Class<?>>();
    roots().forEach(root -> collect(root, found));
    return found;
  }

  @Test
  void everyTypeThatIsReadOrWrittenAsJsonIsRegistered() {
    assertThat(bound())
        .contains(Member.class, Port.FixedIp.class, Problem.class)
        .filteredOn(type -> !Reflected.includes(type))
        .isSubsetOf(BUILT_IN);
  }

  @Test
  void everyMemberThatJacksonFindsInThemIsRegistered() {
    var mapper = JsonMapper.shared();
    var introspector =
        mapper
            .serializationConfig()
            .classIntrospectorInstance()
            .forOperation(mapper.serializationConfig());
    assertThat(bound())
        .filteredOn(Class::isRecord)
        .allSatisfy(
            record -> {
              var type = mapper.constructType(record);
              var bean =
                  introspector.introspectForSerialization(
                      type, introspector.introspectClassAnnotations(type));
              var used =
                  bean.findProperties().stream()
                      .map(BeanPropertyDefinition::getAccessor)
                      .filter(Objects::nonNull)
                      .map(accessor -> accessor.getMember());
              assertThat(used.map(Object::toString))
                  .isSubsetOf(Reflected.membersOf(record).stream().map(Object::toString).toList());
            });
    assertThat(Reflected.membersOf(MemberChecksum.class))
        .as("an annotated creator")
        .anyMatch(member -> member.getName().equals("of"));
  }

  @Test
  void nothingElseUsesReflectionOrTheTableOfInternedStrings() {
    noClasses()
        .that()
        .resideOutsideOfPackage("occm.app.nativeimage")
        .and()
        .haveNameNotMatching(".*RecordConstructors.*")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("java.lang.reflect..")
        .orShould()
        .callMethod(Class.class, "forName", String.class)
        .orShould()
        .callMethod(String.class, "intern")
        .check(CLASSES);
  }

  @Test
  void everyResourceInTheMetadataExistsAndOursAreAllThere() throws IOException {
    var resources = Path.of("src/main/resources");
    var metadata =
        JsonMapper.shared()
            .readTree(
                resources.resolve("META-INF/native-image/occm/ccm-app/reachability-metadata.json"));
    var globs = metadata.findValuesAsString("glob");

    assertThat(globs).allMatch(glob -> ClassLoader.getSystemResource(glob) != null);
    try (var ours = Files.walk(resources.resolve("occm"))) {
      assertThat(
              ours.filter(Files::isRegularFile).map(file -> resources.relativize(file).toString()))
          .isNotEmpty()
          .isSubsetOf(globs);
    }
  }
}
