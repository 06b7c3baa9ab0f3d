package occm.app.command.terminal;

import occm.core.text.Printable;

/** How a piece of text looks on a terminal. */
public enum Style {
  PLAIN(""),
  STRONG("1"),
  FAINT("2"),
  BAD("31"),
  GOOD("32"),
  NOTABLE("33");

  private final String code;

  Style(String code) {
    this.code = code;
  }

  /** Removes control characters, so the text may come from users or the cloud. */
  public Cell of(String text) {
    return new Cell("", Printable.line(text, Integer.MAX_VALUE), this);
  }

  String paint(String text) {
    return code.isEmpty() || text.isEmpty() ? text : "\033[" + code + "m" + text + "\033[0m";
  }
}
