package occm.core.model;

/** The object that an event is about. */
public record ObjectRef(
    String apiVersion, String kind, String namespace, String name, String uid) {}
