package occm.core.model;

/** An entry of {@code status.loadBalancer.ingress}. */
public record Ingress(String ip, String hostname, String ipMode) {}
