package occm.core.model;

public record ServiceName(String namespace, String name) {
  @Override
  public String toString() {
    return namespace + "/" + name;
  }
}
