package io.windrow.engine.kind;

import io.windrow.engine.job.Progress;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A valid spec on settled snapshots, ready to be indexed. */
public interface Definition {
    /**
     * The spec with its defaults filled in, usually {@code SpecRecords.write} of the kind's record. It is a valid spec too, and
     * equal for two spellings of the same samples. Fingerprints cover it, so a field added later is left out at its default.
     */
    JsonNode normalForm();

    /** An older number of rules that gives the same samples. A pin records that one, so that the spec keeps its fingerprint. */
    default OptionalInt sameAsRules() {
        return OptionalInt.empty();
    }

    /**
     * Builds the index, or finds it in the cache. Faults in the data are thrown here.
     *
     * @param pinned the facts that the pin stored, when a version is opened again; null during the pin
     */
    Index build(@Nullable Facts pinned, Progress progress);

    /**
     * What a build gives.
     *
     * @param digest covers which samples there are, whatever the index's layout. A version opens only if it is the same again.
     * @param facts for the manifest
     */
    record Index(SampleSet samples, String digest, Facts facts) {}
}
