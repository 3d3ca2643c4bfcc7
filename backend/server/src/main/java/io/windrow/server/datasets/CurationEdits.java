package io.windrow.server.datasets;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Edits that are merged into whatever the definition is by then, so that curators do not overwrite each other.
 * An exclusion or a trim replaces the group's earlier one, and a relabel is added after the others.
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
        return clear == null || clear.keep() == null ? List.of() : clear.keep();
    }

    JsonNode applyTo(JsonNode spec) {
        ObjectNode edited = (ObjectNode) spec.deepCopy();
        ObjectNode curation = edited.withObjectProperty("curation");
        ClearedGroups cleared = Objects.requireNonNullElse(clear, new ClearedGroups(null, null, null, null));
        merge(curation, "exclude", cleared.exclude(), exclude);
        merge(curation, "trim", cleared.trim(), spelt(trim, spec));
        merge(curation, "relabel", cleared.relabel(), spelt(relabel, spec));
        return curation.isEmpty() ? edited.without("curation") : edited;
    }

    private @Nullable List<JsonNode> spelt(@Nullable List<JsonNode> edits, JsonNode spec) {
        return edits == null || !Objects.equals(periodNumbers, true)
                ? edits
                : edits.stream().map(edit -> PeriodNumbers.toTimes(edit, spec)).toList();
    }

    private static void merge(
            ObjectNode curation, String sort, @Nullable List<JsonNode> cleared, @Nullable List<JsonNode> added) {
        List<JsonNode> edits = Objects.requireNonNullElse(added, List.of());
        Set<String> replaced = Stream.concat(
                        Objects.requireNonNullElse(cleared, List.<JsonNode>of()).stream(),
                        edits.stream().filter(edit -> !sort.equals("relabel")).map(edit -> edit.path("group")))
                .map(CurationEdits::spelling)
                .collect(Collectors.toSet());
        List<JsonNode> merged = Stream.concat(
                        curation.path(sort)
                                .valueStream()
                                .filter(edit -> !replaced.contains(spelling(edit.path("group")))),
                        edits.stream())
                .toList();
        curation.remove(sort);
        if (!merged.isEmpty()) {
            curation.putArray(sort).addAll(merged);
        }
    }

    /** JSON that is the same for 3, 3.0 and [3]. */
    static String spelling(JsonNode group) {
        return (group.isArray() ? group.valueStream() : Stream.of(group))
                .map(value -> value.isNumber()
                        ? value.decimalValue().stripTrailingZeros().toString()
                        : value.toString())
                .collect(Collectors.joining(",", "[", "]"));
    }
}
