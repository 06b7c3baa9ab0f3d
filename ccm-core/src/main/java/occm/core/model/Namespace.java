package occm.core.model;

import java.util.Map;

/** A Namespace, of which only the labels matter. */
public record Namespace(String name, Map<String, String> labels) {}
