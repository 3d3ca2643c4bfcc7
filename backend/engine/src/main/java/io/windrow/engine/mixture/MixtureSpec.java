package io.windrow.engine.mixture;

import io.windrow.engine.spec.Doc;
import io.windrow.engine.spec.Range;
import io.windrow.engine.value.ValueWriter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@code mixture} spec, as it is written. The normal form has the fields in this order. */
@Doc("Kind `mixture`. Other versions' samples end to end, which runs draw by weight.")
public record MixtureSpec(
        @Range(min = 1) List<MixturePart> parts,
        @Doc("By default all") @Nullable List<String> columns,

        @Nullable @Range(min = 1, max = ValueWriter.MAX_SAFE_INTEGER)
        Long epochSize,

        @Doc("What a sample gets for a tensor or a camera that its part lacks; by default that is an error") @Nullable
        MissingColumns missing) {
    /** The only choice so far. */
    public enum MissingColumns {
        ZEROS
    }

    public record MixturePart(
            String version,
            String name,
            @Nullable Double weight,
            @Nullable Map<String, @Nullable String> rename) {}
}
