package occm.openstack.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import occm.openstack.config.Statement.Comment;

/**
 * The grammar of cloud.conf, which is that of Git's config files rather than INI. Errors never
 * quote the text, since any line may hold a secret.
 */
final class ConfParser {
  private static final int END = -1;

  private final String file;
  private final String text;
  private int at;
  private int line = 1;

  private ConfParser(String file, String text) {
    this.file = file;
    this.text = text;
  }

  static List<Statement> parse(String file, String text) {
    return new ConfParser(file, text).statements();
  }

  private List<Statement> statements() {
    if (text.strip().contains("\r") && !text.strip().contains("\n")) {
      throw error("the lines end in a carriage return alone.", "Save the file with LF line ends.");
    }
    var statements = new ArrayList<Statement>();
    while (peek() != END) {
      skipBlanks();
      if (accept('[')) {
        statements.add(header());
      } else if (!atLineEnd()) {
        var entry = entry();
        if (statements.isEmpty()) {
          throw error("a key comes before the first section.", "Put [Global] above it.");
        }
        statements.add(entry);
      }
      while (peek() != END && !accept('\n')) {
        next();
      }
      line++;
    }
    return statements;
  }

  private Statement header() {
    skipBlanks();
    var name = name();
    var subsection = accept('"') ? subsection() : "";
    skipBlanks();
    boolean closed = accept(']');
    skipBlanks();
    if (name.isEmpty() || !closed || !atLineEnd()) {
      refuseInvisible(nextCharacter());
      throw malformedHeader();
    }
    return new Statement.Header(line, name, subsection);
  }

  private String subsection() {
    var name = new StringBuilder();
    while (!accept('"')) {
      boolean escaped = accept('\\');
      if (peek() == END || peek() == '\n' || (escaped && peek() != '"' && peek() != '\\')) {
        throw malformedHeader();
      }
      name.appendCodePoint(nextOfValue());
    }
    if (name.isEmpty()) {
      throw malformedHeader();
    }
    return name.toString();
  }

  private Statement entry() {
    var key = name();
    if (!key.isEmpty() && atLineEnd()) {
      return new Statement.Entry(line, key, Optional.empty(), Comment.NONE);
    }
    if (key.isEmpty() || !accept('=')) {
      refuseInvisible(nextCharacter());
      throw error(
          "this is neither a section header nor a key with a value.",
          "Write key = \"value\" on one line, or start the line with # to make it a comment.");
    }
    skipBlanks();
    return valueOf(key);
  }

  private Statement valueOf(String key) {
    int firstLine = line;
    var value = new StringBuilder();
    int kept = 0;
    boolean endsQuoted = false;
    while (!atLineEnd()) {
      int character = nextOfValue();
      if (character == '"') {
        appendQuoted(value);
      } else if (character == '\\') {
        appendUnquotedEscape(value);
      } else if (character != '\r') {
        value.appendCodePoint(character);
      }
      if (!isBlank(character)) {
        kept = value.length();
        endsQuoted = character == '"';
      }
    }
    var comment = Comment.NONE;
    if (atComment() && !endsQuoted) {
      comment = kept == value.length() ? Comment.TOUCHING : Comment.APART;
    }
    return new Statement.Entry(firstLine, key, Optional.of(value.substring(0, kept)), comment);
  }

  private void appendQuoted(StringBuilder value) {
    while (!accept('"')) {
      if (peek() == END || peek() == '\n') {
        throw error(
            "a double quote is not closed.",
            "Close it on the same line, and write \\\" for a quote that belongs to the value.");
      }
      int character = nextOfValue();
      if (character == '\\') {
        value.append(
            switch (next()) {
              case '"' -> '"';
              case '\\' -> '\\';
              case 'n' -> '\n';
              case 't' -> '\t';
              default -> throw strayBackslash();
            });
      } else if (character != '\r') {
        value.appendCodePoint(character);
      }
    }
  }

  private void appendUnquotedEscape(StringBuilder value) {
    accept('\r');
    refuseInvisible(nextCharacter());
    switch (next()) {
      case '"' -> value.append('"');
      case '\n' -> line++;
      default -> throw strayBackslash();
    }
  }

  /** Empty if no name starts here. Blanks after it are skipped. */
  private String name() {
    int start = at;
    if (Character.isLetter(peek())) {
      while (Character.isLetterOrDigit(peek()) || peek() == '-' || peek() == '_') {
        next();
      }
    }
    var name = text.substring(start, at);
    refuseInvisible(name);
    skipBlanks();
    return name;
  }

  private void skipBlanks() {
    while (isBlank(peek())) {
      next();
    }
  }

  private static boolean isBlank(int character) {
    return character == ' ' || character == '\t' || character == '\r';
  }

  private boolean atComment() {
    return peek() == '#' || peek() == ';';
  }

  private boolean atLineEnd() {
    return peek() == END || peek() == '\n' || atComment();
  }

  private boolean accept(char expected) {
    boolean found = peek() == expected;
    at += found ? 1 : 0;
    return found;
  }

  private int peek() {
    return at < text.length() ? text.codePointAt(at) : END;
  }

  private int next() {
    int character = peek();
    at += character == END ? 0 : Character.charCount(character);
    return character;
  }

  private int nextOfValue() {
    if (peek() == TextFile.UNDECODABLE) {
      throw error("the value has bytes that are not UTF-8.", "Save the file as UTF-8.");
    }
    return next();
  }

  private ConfigException malformedHeader() {
    return error(
        "the section header is malformed.",
        "Write [Name] or [Name \"subsection\"], alone on its line.");
  }

  /**
   * An invisible character where the syntax fails is the cause, and the usual advice is no help.
   */
  private void refuseInvisible(String part) {
    var found = Invisible.firstIn(part);
    if (found.isPresent()) {
      throw error("the line has %s.".formatted(found.get()), "Retype it.");
    }
  }

  private String nextCharacter() {
    return peek() == END ? "" : Character.toString(peek());
  }

  private ConfigException strayBackslash() {
    return error(
        "a backslash starts no known escape.",
        "Put the value in double quotes, and write \\\\ for each backslash.");
  }

  private ConfigException error(String cause, String fix) {
    return new ConfigException(file + ":" + line + ": " + cause, fix);
  }
}
