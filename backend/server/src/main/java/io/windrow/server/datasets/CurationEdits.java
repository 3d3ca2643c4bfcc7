package io.windrow.server.datasets;

import static io.windrow.engine.spec.SpecRecords.orEmpty;

import io.windrow.engine.curation.Curation;
import io.windrow.engine.curation.CurationChange;
import io.windrow.engine.version.Kinds;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * A request to change a dataset's edits. {@link CurationChange} says how they are merged.
 *
 * @param keep groups to mark as seen and kept, which changes no sample
 * @param clear the groups whose edits of each sort are removed first
 * @param periodNumbers with freq, whether first and last count periods, as a review does, and are no times
 */
record CurationEdits(
        @Nullable List<JsonNode> exclude,
        @Nullable List<JsonNode> trim,
        @Nullable List<JsonNode> relabel,
        @Nullable List<JsonNode> keep,
        @Nullable ClearedGroups clear,
        @Nullable Boolean periodNumbers) {

    record ClearedGroups(
            @Nullable List<JsonNode> exclude,
            @Nullable List<JsonNode> trim,
            @Nullable List<JsonNode> relabel,
            @Nullable List<JsonNode> keep) {}

    List<JsonNode> unkept() {
        return orEmpty(clear == null ? null : clear.keep());
    }

    /** The edits are read as a spec's are, so that a fault in one gets the same error. */
    CurationChange toChange(Dataset dataset, Kinds kinds) {
        ObjectNode lists = JsonNodeFactory.instance.objectNode();
        lists.putArray("exclude").addAll(orEmpty(exclude));
        lists.putArray("trim").addAll(orEmpty(trim));
        lists.putArray("relabel").addAll(orEmpty(relabel));
        Curation added = Curation.read(lists);
        ClearedGroups cleared = Objects.requireNonNullElse(clear, new ClearedGroups(null, null, null, null));
        return new CurationChange(
                Objects.equals(periodNumbers, true)
                        ? kinds.curated(dataset.kind(), dataset.spec())
                                .map(spec -> spec.boundsAsWritten(added))
                                .orElse(added)
                        : added,
                new CurationChange.Cleared(
                        orEmpty(cleared.exclude()), orEmpty(cleared.trim()), orEmpty(cleared.relabel())));
    }
}
