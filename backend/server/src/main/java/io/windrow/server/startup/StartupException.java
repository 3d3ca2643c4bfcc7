package io.windrow.server.startup;

import org.jspecify.annotations.Nullable;

/** Why the server cannot start, and what to do about it. It is printed without a stack trace. */
public final class StartupException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String action;

    public StartupException(String reason, String action) {
        this(reason, action, null);
    }

    public StartupException(String reason, String action, @Nullable Throwable cause) {
        super(reason, cause);
        this.action = action;
    }

    public String action() {
        return action;
    }
}
