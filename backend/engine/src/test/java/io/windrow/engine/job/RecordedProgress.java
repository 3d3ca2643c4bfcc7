package io.windrow.engine.job;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps the warnings, and can cancel the work at a chosen check. */
public final class RecordedProgress implements Progress {
    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private final AtomicLong checksLeft;

    public RecordedProgress() {
        this(Long.MAX_VALUE);
    }

    public RecordedProgress(long checksBeforeCancel) {
        checksLeft = new AtomicLong(checksBeforeCancel);
    }

    /** Each as {@code CODE: detail}. */
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public void report(long done, long total, String unit) {}

    @Override
    public void warn(String code, String detail) {
        warnings.add(code + ": " + detail);
    }

    @Override
    public void checkCancelled() {
        if (checksLeft.getAndDecrement() <= 0) {
            throw new WindrowException(ErrorCode.CANCELLED, "The job was cancelled.");
        }
    }
}
