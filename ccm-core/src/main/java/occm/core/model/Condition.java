package occm.core.model;

/** A status condition. Its status is True, False or Unknown. */
public record Condition(String status, String reason, String message) {}
