package io.windrow.server.datasets;

import static io.windrow.engine.spec.SpecRecords.orEmpty;

import io.windrow.engine.curation.Curation;
import io.windrow.engine.curation.CurationChange;
import io.windrow.engine.curation.CurationMerge;
import io.windrow.engine.curation.GroupChange;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.version.CuratedSpec;
import io.windrow.engine.version.Kinds;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * A request to change a dataset's edits. {@link CurationChange} says how they are merged.
 *
 * @param keep groups to mark as seen and kept, which changes no sample
 * @param clear the groups whose edits of each sort are removed first
 * @param changes a curator's changes, which are merged with those of others. They go with none of the lists above.
 * @param onConflict what to do if one of them conflicts; by default all are refused
 * @param periodNumbers with freq, whether first and last count periods, as a review does, and are no times
 */
record CurationEdits(
        @Nullable List<JsonNode> exclude,
        @Nullable List<JsonNode> trim,
        @Nullable List<JsonNode> relabel,
        @Nullable List<JsonNode> keep,
        @Nullable ClearedGroups clear,
        @Nullable Boolean periodNumbers,
        @Nullable List<GroupChange> changes,
        CurationMerge.@Nullable OnConflict onConflict,
        @Nullable List<JsonNode> skip,
        @Nullable JsonNode columns) {

    record ClearedGroups(
            @Nullable List<JsonNode> exclude,
            @Nullable List<JsonNode> trim,
            @Nullable List<JsonNode> relabel,
            @Nullable List<JsonNode> keep,
            @Nullable List<JsonNode> skip) {}

    /** What this request does to a dataset as it is now. The groups that are kept are read only if a merge needs them. */
    CurationMerge.Outcome applyTo(Dataset dataset, Kinds kinds, Supplier<List<JsonNode>> kept) {
        if (changes == null) {
            return new CurationMerge.Outcome(
                    toChange(dataset, kinds), orEmpty(keep), orEmpty(clear == null ? null : clear.keep()));
        }
        if (Stream.of(exclude, trim, relabel, skip, keep, clear).anyMatch(Objects::nonNull)) {
            throw WindrowException.field(
                    ErrorCode.INVALID_REQUEST,
                    "/changes",
                    "changes is given beside other edits. Send them in separate requests.");
        }
        CuratedSpec<?> spec = kinds.curated(dataset.kind(), dataset.spec())
                .orElseThrow(() -> new WindrowException(
                        ErrorCode.INVALID_REQUEST,
                        "Dataset '%s' is of kind %s, which has no groups to edit. Edit its definition instead."
                                .formatted(dataset.name(), dataset.kind())));
        CurationMerge.Outcome merged = CurationMerge.of(
                spec.boundsAsNumbers(Curation.read(dataset.spec().path(Curation.FIELD))),
                kept.get(),
                changes,
                Objects.requireNonNullElse(onConflict, CurationMerge.OnConflict.FAIL));
        Curation added = spec.boundsAsWritten(merged.change().added());
        return new CurationMerge.Outcome(
                new CurationChange(
                        new Curation(
                                added.exclude(),
                                added.trim(),
                                added.relabel(),
                                toChange(dataset, kinds).added().columns(),
                                added.skip()),
                        merged.change().cleared()),
                merged.marked(),
                merged.unmarked());
    }

    /** The edits are read as a spec's are, so that a fault in one gets the same error. */
    private CurationChange toChange(Dataset dataset, Kinds kinds) {
        ObjectNode lists = JsonNodeFactory.instance.objectNode();
        lists.putArray("exclude").addAll(orEmpty(exclude));
        lists.putArray("trim").addAll(orEmpty(trim));
        lists.putArray("relabel").addAll(orEmpty(relabel));
        lists.putArray("skip").addAll(orEmpty(skip));
        Curation added = Curation.read(lists.set("columns", columns));
        ClearedGroups cleared = Objects.requireNonNullElse(clear, new ClearedGroups(null, null, null, null, null));
        return new CurationChange(
                Objects.equals(periodNumbers, true)
                        ? kinds.curated(dataset.kind(), dataset.spec())
                                .map(spec -> spec.boundsAsWritten(added))
                                .orElse(added)
                        : added,
                new CurationChange.Cleared(
                        orEmpty(cleared.exclude()),
                        orEmpty(cleared.trim()),
                        orEmpty(cleared.relabel()),
                        orEmpty(cleared.skip())));
    }
}
