package occm.metadata;

/** Where a server's metadata can be found. */
public enum MetadataSource {
  CONFIG_DRIVE("configDrive"),
  METADATA_SERVICE("metadataService");

  private final String word;

  MetadataSource(String word) {
    this.word = word;
  }

  /** Its word in {@code search-order}. */
  @Override
  public String toString() {
    return word;
  }
}
