package io.windrow.engine.job;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.util.function.Supplier;

/** Tries a read again when storage fails. */
public final class Retries {
    private static final long[] PAUSES_MILLIS = {50, 250, 1000};

    private Retries() {}

    /**
     * Runs a read, and retries it up to three times on {@code UNAVAILABLE}. The read must open its own files, so that
     * each try has fresh handles.
     */
    public static <T> T ofReading(Supplier<T> read) {
        for (int failures = 0; ; failures++) {
            try {
                return read.get();
            } catch (WindrowException e) {
                if (e.code() != ErrorCode.UNAVAILABLE
                        || failures == PAUSES_MILLIS.length
                        || !pause(PAUSES_MILLIS[failures])) {
                    throw e;
                }
            }
        }
    }

    private static boolean pause(long millis) {
        try {
            Thread.sleep(millis);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
