package occm.core.kubeconfig;

import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.resolver.ScalarResolver;
import org.snakeyaml.engine.v2.schema.CoreSchema;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.deser.DeserializationProblemHandler;
import tools.jackson.databind.json.JsonMapper;

/** Parses a kubeconfig as kubectl does. No error quotes the file, which holds private keys. */
final class KubeconfigYaml {
  /** kubectl reads YAML 1.1, which has more words for true and false. */
  private static final class OlderBooleans extends DeserializationProblemHandler {
    @Override
    public Object handleWeirdStringValue(
        DeserializationContext context, Class<?> type, String text, String failure) {
      return switch (text.toLowerCase(Locale.ROOT)) {
        case "y", "yes", "on" -> type == Boolean.class ? true : NOT_HANDLED;
        case "n", "no", "off" -> type == Boolean.class ? false : NOT_HANDLED;
        default -> NOT_HANDLED;
      };
    }
  }

  /** Keeps a value as text if it would not read back as typed, as a password of 007 would not. */
  private static final class AsTyped extends CoreSchema {
    private static final Set<Tag> CONVERTED = Set.of(Tag.BOOL, Tag.INT, Tag.FLOAT);
    private static final Pattern READS_BACK =
        Pattern.compile("true|false|0|-?[1-9]\\d*|-?(0|[1-9]\\d{0,5})\\.\\d{0,2}[1-9]");

    @Override
    public ScalarResolver getScalarResolver() {
      var core = super.getScalarResolver();
      return (text, plain) -> {
        var tag = core.resolve(text, plain);
        return CONVERTED.contains(tag) && !READS_BACK.matcher(text).matches() ? Tag.STR : tag;
      };
    }
  }

  private static final JsonMapper MAPPER =
      JsonMapper.builder().addHandler(new OlderBooleans()).build();

  private KubeconfigYaml() {}

  /** An entry with no key set. */
  static <T> T empty(Class<T> entry) {
    return MAPPER.convertValue(Map.of(), entry);
  }

  static Kubeconfig parse(Path file) {
    var bytes = new ByteArrayInputStream(CredentialFiles.bytes("The kubeconfig", file));
    var settings =
        LoadSettings.builder().setSchema(new AsTyped()).setAllowDuplicateKeys(true).build();
    try {
      // kubectl reads only the first document.
      var documents = new Load(settings).loadAllFromInputStream(bytes).iterator();
      var first = documents.hasNext() ? documents.next() : null;
      return first == null ? empty(Kubeconfig.class) : MAPPER.convertValue(first, Kubeconfig.class);
    } catch (MarkedYamlEngineException malformed) {
      int line = malformed.getProblemMark().map(Mark::getLine).orElse(0) + 1;
      throw new KubeconfigException(
          "The file %s is not a valid kubeconfig: line %d is not YAML.".formatted(file, line),
          "Look there and above for an open quote, a tab, a no-break space or a Markdown fence.");
    } catch (StackOverflowError _) {
      // Both libraries recurse, and neither limits the depth.
      throw invalid(file, "it is nested too deep, or an alias refers to itself");
    } catch (YamlEngineException | IllegalArgumentException _) {
      throw invalid(file, "it is not YAML in UTF-8 or UTF-16");
    } catch (JacksonException mistyped) {
      var key =
          mistyped.getPath().stream()
              .map(JacksonException.Reference::getPropertyName)
              .filter(Objects::nonNull)
              .collect(Collectors.joining("."));
      throw invalid(file, key.isEmpty() ? "it is not a map of keys" : key + " has the wrong type");
    }
  }

  private static KubeconfigException invalid(Path file, String why) {
    return new KubeconfigException(
        "The file %s is not a valid kubeconfig: %s.".formatted(file, why),
        "Check it with kubectl config view --kubeconfig.");
  }
}
