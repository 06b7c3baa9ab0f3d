package occm.app.serve;

/** An answer of the secure port. */
record Reply(int status, String contentType, String body) {
  static final Reply UNAUTHORIZED = text(401, "Unauthorized");

  static Reply text(int status, String body) {
    return new Reply(status, "text/plain; charset=utf-8", body);
  }
}
