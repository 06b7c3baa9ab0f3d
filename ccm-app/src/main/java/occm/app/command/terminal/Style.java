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

  private static final int LONGEST_TEXT = 2000;

  private final String code;

  Style(String code) {
    this.code = code;
  }

  /** Removes control characters and cuts, so the text may come from users or the cloud. */
  public Cell of(String text) {
    return new Cell(
        "", Printable.abridged(Printable.line(text, Integer.MAX_VALUE), LONGEST_TEXT), this);
  }

  String paint(String text) {
    return code.isEmpty() || text.isEmpty() ? text : "\033[" + code + "m" + text + "\033[0m";
  }
}
