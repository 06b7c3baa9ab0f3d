package occm.app.command.terminal;

/** One column of one line. Only a {@link Style} makes one, so it holds no control character. */
public final class Cell {
  private final String margin;
  private final String text;
  private final Style style;

  Cell(String margin, String text, Style style) {
    this.margin = margin;
    this.text = text;
    this.style = style;
  }

  /**
   * Puts indentation or tree branches in front. They are not sanitized, so they must not come from
   * input.
   */
  public Cell behind(String ownMargin) {
    return new Cell(ownMargin, text, style);
  }

  int width() {
    return margin.length() + text.codePointCount(0, text.length());
  }

  String render(boolean coloured) {
    return coloured
        ? (margin.isBlank() ? margin : Style.FAINT.paint(margin)) + style.paint(text)
        : margin + text;
  }
}
