package occm.openstack.config;

import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** A small configuration file, in UTF-8 or in the encoding that its byte-order mark names. */
public final class TextFile {
  /** Stands for bytes that the encoding does not allow, which are harmless in a comment. */
  public static final char UNDECODABLE = '\uFFFD';

  private static final int LIMIT = 1 << 20;

  private final String text;
  private final boolean marked;

  private TextFile(String text, boolean marked) {
    this.text = text;
    this.marked = marked;
  }

  /**
   * Reads it whole, or throws {@link ConfigException}.
   *
   * @param namedBy the flag or key that gave the path
   */
  public static TextFile read(Path path, String namedBy) {
    try (var file = Files.newInputStream(path)) {
      var bytes = file.readNBytes(LIMIT + 1);
      if (bytes.length > LIMIT) {
        throw new ConfigException(
            path + " is larger than the limit of 1 MiB.",
            "Check that " + namedBy + " names the right file.");
      }
      return decode(path, bytes);
    } catch (NoSuchFileException _) {
      throw new ConfigException(
          path + " does not exist.", "Correct " + namedBy + ", or mount the file there.");
    } catch (AccessDeniedException _) {
      throw new ConfigException(
          path + " may not be read by this user.", "Change the mode or the owner of the file.");
    } catch (IOException failure) {
      throw new ConfigException(
          path + " cannot be read: " + failure.getMessage() + ".",
          "Check that " + namedBy + " names a file.");
    }
  }

  private static TextFile decode(Path path, byte[] bytes) throws IOException {
    try (var input =
        BOMInputStream.builder()
            .setInputStream(new ByteArrayInputStream(bytes))
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      var charset = Charset.forName(requireNonNullElse(input.getBOMCharsetName(), "UTF-8"));
      var text = new String(input.readAllBytes(), charset);
      if (text.indexOf('\0') >= 0) {
        throw new ConfigException(path + " is not text: it has NUL bytes.", "Save it as UTF-8.");
      }
      return new TextFile(text, input.hasBOM());
    }
  }

  public String text() {
    return text;
  }

  boolean isPlainUtf8() {
    return !marked && text.indexOf(UNDECODABLE) < 0;
  }
}
