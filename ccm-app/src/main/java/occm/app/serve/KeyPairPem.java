package occm.app.serve;

/** A certificate chain and its key, as PEM text. */
record KeyPairPem(String chain, String key) {
  @Override
  public String toString() {
    return "KeyPairPem";
  }
}
