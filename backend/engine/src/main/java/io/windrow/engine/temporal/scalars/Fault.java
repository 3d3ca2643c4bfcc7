package io.windrow.engine.temporal.scalars;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.FieldError;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.spec.SpecNode;
import java.util.List;

/** The codes of this kind's errors. Each entry of a response's {@code errors} has one. */
public enum Fault {
    UNKNOWN_NAME,
    BAD_LINK,
    BAD_PATH,
    DUPLICATE_STEP,
    BAD_WINDOW,
    LEAKAGE,
    BAD_TYPE,
    CYCLE,
    BAD_SPLIT,
    UNSUPPORTED,
    DUPLICATE_KEY,
    UNKNOWN_ENTITY,
    INELIGIBLE_ENTITY,
    NULL_ANCHOR_TIME,
    OVERFLOW,
    UNMAPPED_VALUE,
    INDEX_MISSING,
    INDEX_MISMATCH;

    /** Notes a fault in the spec. The caller throws the result to stop checking the current part. */
    public Reading.Abandoned at(SpecNode field, String sentence) {
        note(field, sentence);
        return new Reading.Abandoned();
    }

    /** Like {@link #at}, for a fault that says more than those noted at this place and below, which it replaces. */
    public Reading.Abandoned instead(SpecNode field, String sentence) {
        field.rejectInstead(name(), sentence);
        return new Reading.Abandoned();
    }

    public void note(SpecNode field, String sentence) {
        field.reject(name(), sentence);
    }

    /** An error in the tables' data. The pointer is that of the spec's field that ran into it. */
    public WindrowException inData(String pointer, String detail) {
        return new WindrowException(ErrorCode.INVALID_DATA, List.of(new FieldError(pointer, detail, name())));
    }
}
