package occm.core.model;

public record Taint(String key, String value, String effect, String timeAdded) {}
