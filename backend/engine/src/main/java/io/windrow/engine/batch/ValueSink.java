package io.windrow.engine.batch;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes a computed column's values piece by piece, into Arrow's buffers. It is for values with so many numbers that an
 * object for each would take longer than computing them. A sink is one of the three nested kinds if its type is.
 */
public interface ValueSink {
    /** Adds a whole value, as a Paimon row would hold it. */
    void add(@Nullable Object value);

    /** Adds the values of a plan's rows, from one up to another. */
    interface Writer {
        void write(ValueSink sink, int from, int to);
    }

    /** The sink of a type of fixed width. Each method adds the first {@code count} values. */
    interface Numbers extends ValueSink {
        void addInts(int[] values, int count);

        /** For a {@code BIGINT}, or for a timestamp as the ticks of its precision. */
        void addLongs(long[] values, int count);
    }

    /** The sink of a struct. */
    interface Structs extends ValueSink {
        List<? extends ValueSink> members();

        /** Adds the structs whose members were just added. */
        void end(int count);
    }

    /** The sink of a list of any length. */
    interface Lists extends ValueSink {
        ValueSink items();

        /** Adds the lists whose items were just added. They have the first {@code count} of these lengths. */
        void end(int[] lengths, int count);
    }
}
