package occm.openstack.session;

import java.lang.reflect.Constructor;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.deser.ValueInstantiators;
import tools.jackson.databind.deser.std.StdValueInstantiator;
import tools.jackson.databind.introspect.AnnotatedConstructor;
import tools.jackson.databind.module.SimpleModule;

/**
 * Has Jackson build records by plain reflection. Its own way, a method handle with spread
 * arguments, is interpreted in the native binary, where that took most of the time to read a pool.
 */
final class RecordConstructors extends SimpleModule {
  @Override
  public void setupModule(SetupContext context) {
    context.addValueInstantiators(
        new ValueInstantiators.Base() {
          @Override
          public ValueInstantiator modifyValueInstantiator(
              DeserializationConfig config,
              BeanDescription.Supplier type,
              ValueInstantiator usual) {
            return usual instanceof StdValueInstantiator standard
                    && standard.getWithArgsCreator() instanceof AnnotatedConstructor creator
                ? new Direct(standard, creator.getAnnotated())
                : usual;
          }
        });
  }

  private static final class Direct extends StdValueInstantiator {
    private final Constructor<?> constructor;

    Direct(StdValueInstantiator standard, Constructor<?> constructor) {
      super(standard);
      this.constructor = constructor;
      constructor.setAccessible(true);
    }

    @Override
    public Object createFromObjectWith(DeserializationContext context, Object[] arguments) {
      try {
        return constructor.newInstance(arguments);
      } catch (ReflectiveOperationException failure) {
        return context.handleInstantiationProblem(
            getValueClass(), arguments, rewrapCtorProblem(context, failure));
      }
    }
  }
}
