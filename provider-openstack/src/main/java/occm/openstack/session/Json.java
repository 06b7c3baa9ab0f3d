package occm.openstack.session;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Collection;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** OpenStack's JSON, to and from records that hold no null. */
final class Json {
  static final JsonMapper MAPPER =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .annotationIntrospector(new EmptyForNull())
          .addModule(new RecordConstructors())
          .addModule(new SimpleModule().setDeserializerModifier(new EmptyRecords()))
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          // Lists are read item by item, from the middle of a document.
          .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .changeDefaultPropertyInclusion(
              _ ->
                  JsonInclude.Value.construct(
                      JsonInclude.Include.NON_ABSENT, JsonInclude.Include.ALWAYS))
          .build();

  private Json() {}

  /** A missing node if the text is not JSON. */
  static JsonNode treeOrMissing(String text) {
    try {
      return MAPPER.readTree(text);
    } catch (JacksonException _) {
      return MAPPER.missingNode();
    }
  }

  /** Empty unless the node is a string. */
  static String text(JsonNode node) {
    return node.isString() ? node.stringValue() : "";
  }

  /** Jackson's own empty record is full of nulls, so ours is read from an empty object. */
  private static final class EmptyRecords extends ValueDeserializerModifier {
    @Override
    public ValueDeserializer<?> modifyDeserializer(
        DeserializationConfig config, BeanDescription.Supplier type, ValueDeserializer<?> reader) {
      return type.getBeanClass().isRecord() ? new RecordReader(reader) : reader;
    }
  }

  private static final class RecordReader extends DelegatingDeserializer {
    RecordReader(ValueDeserializer<?> reader) {
      super(reader);
    }

    @Override
    protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> reader) {
      return new RecordReader(reader);
    }

    @Override
    public Object getEmptyValue(DeserializationContext context) {
      return context.readTreeAsValue(context.getNodeFactory().objectNode(), handledType());
    }
  }

  private static final class EmptyForNull extends JacksonAnnotationIntrospector {
    @Override
    public JsonSetter.Value findSetterInfo(MapperConfig<?> config, Annotated property) {
      var type = property.getRawType();
      if (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)) {
        return JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.SKIP);
      }
      return type == String.class || type.isRecord()
          ? JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)
          : JsonSetter.Value.empty();
    }
  }
}
