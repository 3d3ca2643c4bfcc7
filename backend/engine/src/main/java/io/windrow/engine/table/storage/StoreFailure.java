package io.windrow.engine.table.storage;

import java.io.IOException;

/** An object store refused a call, or did not answer it. */
public final class StoreFailure extends IOException {
    static final int NO_ANSWER = 0;
    private static final long serialVersionUID = 1;

    final int status;

    StoreFailure(int status, String message) {
        super(message);
        this.status = status;
    }

    /** Whether the whole store is failing, as opposed to one object. */
    public boolean isOutage() {
        return status == NO_ANSWER || status >= 500;
    }
}
