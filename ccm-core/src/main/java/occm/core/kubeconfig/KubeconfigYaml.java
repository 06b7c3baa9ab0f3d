package occm.core.kubeconfig;

import io.fabric8.kubernetes.api.model.Config;
import io.fabric8.kubernetes.api.model.NamedExtension;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.Locale;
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
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.deser.DeserializationProblemHandler;
import tools.jackson.databind.json.JsonMapper;

/**
 * Parses a kubeconfig as kubectl does. fabric8's own parser passes over merge keys, and its errors
 * quote the file, which holds private keys.
 */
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

  /** fabric8 would load the class of every kind, in case an extension is of one. */
  private interface PlainExtension {
    @JsonDeserialize
    @SuppressWarnings("UnusedMethod")
    void setExtension(Object extension);
  }

  private KubeconfigYaml() {}

  static Config parse(Path file) {
    var bytes = new ByteArrayInputStream(CredentialFiles.bytes("The kubeconfig", file));
    var settings =
        LoadSettings.builder().setSchema(new AsTyped()).setAllowDuplicateKeys(true).build();
    try {
      // kubectl reads only the first document.
      var documents = new Load(settings).loadAllFromInputStream(bytes).iterator();
      var first = documents.hasNext() ? documents.next() : null;
      return first == null
          ? new Config()
          : JsonMapper.builder()
              .addHandler(new OlderBooleans())
              .addMixIn(NamedExtension.class, PlainExtension.class)
              .build()
              .convertValue(first, Config.class);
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
