package occm.octavia.ownership;

/** Why a resource that bears a Service's name is the Service's, strongest first. */
public enum Evidence {
  SERVICE_UID("it carries the Service's UID"),
  ADOPTED("it is abandoned or marked, and the Service adopts it"),
  BOUND("the Service was bound to it earlier, and its address or members agree"),
  CLUSTER_TAG("it carries this cluster's tag"),
  STATUS("the Service's status holds its address"),
  MEMBERS("all its members are this cluster's Nodes");

  private final String clause;

  Evidence(String clause) {
    this.clause = clause;
  }

  public String clause() {
    return clause;
  }
}
