package io.windrow.engine.streams.align;

import io.windrow.engine.spec.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a column's values come from, as it is written. */
@Doc("A field of a topic's messages, and how a value of it is picked for a time.")
public record StreamSource(
        String topic,

        @Doc("A dotted path; left out for a picture") @Nullable
        String field,

        @Doc("Elements by the message's own list of names, in this order") @Nullable
        List<String> names,

        @Doc("A SQL condition on the message") @Nullable String where,
        @Doc("By default log") @Nullable TimeSource time,

        @Doc("Subtracted from each message's time") @Nullable
        Double latencyS,

        @Doc("By default previous") @Nullable Pick pick,

        @Doc("Sent only on change, so it ends no span and is never stale") @Nullable
        Boolean latched) {
    /** When the recorder got a message, or what the message itself says. */
    public enum TimeSource {
        LOG,
        HEADER
    }

    /** Which of the messages around a time give its value. */
    public enum Pick {
        PREVIOUS,
        NEXT,
        NEAREST,
        LINEAR,
        SLERP
    }
}
