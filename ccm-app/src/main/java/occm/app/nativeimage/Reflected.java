package occm.app.nativeimage;

import com.fasterxml.jackson.annotation.JacksonAnnotation;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The types that Jackson may read and write, and the members that it uses. */
final class Reflected {
  private Reflected() {}

  static boolean includes(Class<?> type) {
    return type.getName().startsWith("occm.") && (type.isRecord() || type.isEnum());
  }

  static List<Executable> membersOf(Class<?> type) {
    var members = new ArrayList<Executable>();
    if (type.isRecord()) {
      members.addAll(List.of(type.getDeclaredConstructors()));
      Stream.of(type.getRecordComponents()).map(RecordComponent::getAccessor).forEach(members::add);
    }
    Stream.concat(Stream.of(type), Stream.of(type.getInterfaces()))
        .flatMap(declarer -> Stream.of(declarer.getDeclaredMethods()))
        .filter(method -> isAnnotated(method) || (type.isRecord() && isGetter(method)))
        .forEach(members::add);
    return members;
  }

  private static boolean isGetter(Method method) {
    return method.getParameterCount() == 0
        && (method.getName().matches("(is|get).+") || Modifier.isAbstract(method.getModifiers()));
  }

  private static boolean isAnnotated(Method method) {
    return Stream.of(method.getAnnotations())
        .anyMatch(one -> one.annotationType().isAnnotationPresent(JacksonAnnotation.class));
  }
}
