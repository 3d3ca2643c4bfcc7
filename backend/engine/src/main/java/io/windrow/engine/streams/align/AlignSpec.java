package io.windrow.engine.streams.align;

import io.windrow.engine.spec.Doc;
import io.windrow.engine.spec.OneOrMany;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code align} of a spec, as it is written. docs/recordings.md explains each field. Fingerprints cover their order. */
@Doc(name = "Align", value = "Makes rows out of a table of streams.")
public record AlignSpec(
        @Doc("Rows in a second; or give clock") @Nullable Double fps,

        @Doc("The column whose messages' times are the rows' times") @Nullable
        String clock,

        @Doc("A row that uses a message further than this from its time is stale") @Nullable
        Double maxGapS,

        @Doc("What becomes of stale rows; by default drop") @Nullable
        OnGap onGap,

        @Doc("By default float32") @Nullable Precision dtype,

        @Doc("The task of all rows, or the name of a column of text") @Nullable
        String task,

        @Doc("Booleans that are true during an episode; by default each recording is one") @Nullable
        StreamSource episodes,

        @Doc("Each column's source, or several whose numbers are joined")
        Map<String, @OneOrMany List<StreamSource>> columns) {
    /** What becomes of stale rows. */
    public enum OnGap {
        DROP,
        HOLD,
        ERROR
    }

    /** The type of the rows' numbers. */
    public enum Precision {
        FLOAT32,
        FLOAT64
    }

    /** The same rows, of which none is left out or refused for being stale. */
    public AlignSpec holding() {
        return new AlignSpec(fps, clock, null, null, dtype, task, episodes, columns);
    }
}
