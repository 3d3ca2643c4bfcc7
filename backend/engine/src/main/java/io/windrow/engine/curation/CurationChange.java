package io.windrow.engine.curation;

import static io.windrow.engine.spec.SpecRecords.orEmpty;

import io.windrow.engine.spec.SpecRecords;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Edits that are merged into whatever the spec is by then, so that curators do not overwrite each other. An exclusion or a
 * trim replaces the group's earlier one, and a relabel or a skip is added after the others.
 *
 * @param cleared the groups whose earlier edits are removed first
 */
public record CurationChange(Curation added, Cleared cleared) {

    /** Group keys, for each sort of edit. */
    public record Cleared(List<JsonNode> exclude, List<JsonNode> trim, List<JsonNode> relabel, List<JsonNode> skip) {}

    /** Changes only {@code curation}, so the rest of the spec stays exactly as its author wrote it. */
    public JsonNode applyTo(JsonNode spec) {
        Curation before = Curation.read(spec.path(Curation.FIELD));
        Map<String, Curation.AddedColumn> columns = new LinkedHashMap<>(orEmpty(before.columns()));
        columns.putAll(orEmpty(added.columns()));
        Curation after = Curation.of(
                merge(before.exclude(), cleared.exclude(), added.exclude(), true),
                merge(before.trim(), cleared.trim(), added.trim(), true),
                merge(before.relabel(), cleared.relabel(), added.relabel(), false),
                columns,
                merge(before.skip(), cleared.skip(), added.skip(), false));
        if (after.equals(before)) {
            return spec;
        }
        ObjectNode edited = (ObjectNode) spec.deepCopy();
        return after.equals(Curation.NONE)
                ? edited.without(Curation.FIELD)
                : edited.set(Curation.FIELD, SpecRecords.write(after));
    }

    private static <E extends Curation.Edit> List<E> merge(
            @Nullable List<E> earlier, List<JsonNode> cleared, @Nullable List<E> added, boolean replaces) {
        Set<String> dropped = Stream.concat(
                        cleared.stream(), replaces ? orEmpty(added).stream().map(Curation.Edit::group) : Stream.empty())
                .map(CurationChange::spelling)
                .collect(Collectors.toSet());
        return Stream.concat(
                        orEmpty(earlier).stream().filter(edit -> !dropped.contains(spelling(edit.group()))),
                        orEmpty(added).stream())
                .toList();
    }

    /** A group's key as JSON that is the same for 3, 3.0 and [3]. */
    public static String spelling(JsonNode group) {
        return (group.isArray() ? group.valueStream() : Stream.of(group))
                .map(value -> value.isNumber()
                        ? value.decimalValue().stripTrailingZeros().toString()
                        : value.toString())
                .collect(Collectors.joining(",", "[", "]"));
    }
}
