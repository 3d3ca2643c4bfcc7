package io.windrow.server.access;

import java.util.Locale;

/** Each role may do all that those before it may. */
public enum Role {
    /** Whoever reaches the server, signed in or not. Nobody is given it. */
    ANYONE,
    VIEWER,
    TRAINER,
    CURATOR,
    ADMIN;

    public boolean covers(Role needed) {
        return compareTo(needed) >= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
