package io.windrow.engine.windows;

import io.windrow.engine.batch.Fill;
import io.windrow.engine.curation.Curation;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A spec's {@link Curation} after it was checked, by the bytes of each group's key.
 *
 * @param relabels each group's in order, so that a later one wins
 */
record GroupEdits(
        SortedMap<byte[], JsonNode> exclusions,
        SortedMap<byte[], Stretch> trims,
        SortedMap<byte[], List<Relabel>> relabels,
        KnownColumns columns,
        SortedMap<byte[], List<Stretch>> skips) {
    /** Order values of a group, inclusive. */
    record Stretch(JsonNode group, long first, long last) {
        @Nullable
        JsonNode spellFirst(OrderKey order) {
            return first == Long.MIN_VALUE ? null : order.spell(first);
        }

        @Nullable
        JsonNode spellLast(OrderKey order) {
            return last == Long.MAX_VALUE ? null : order.spell(last);
        }
    }

    record Relabel(Stretch rows, String column, Fill value) {}

    /** The distinct values that relabels give a column, and its default if it is an added one. */
    List<Fill> labels(String column) {
        Map<JsonNode, Fill> labels = new LinkedHashMap<>();
        relabels.values().stream()
                .flatMap(List::stream)
                .filter(relabel -> relabel.column().equals(column))
                .forEach(relabel -> labels.putIfAbsent(relabel.value().json(), relabel.value()));
        KnownColumns.Added added = columns.added().get(column);
        if (added != null) {
            labels.putIfAbsent(added.byDefault().json(), added.byDefault());
        }
        return List.copyOf(labels.values());
    }

    /** The normal form, which has no reasons. */
    Curation normalForm(OrderKey order) {
        return Curation.of(
                exclusions.values().stream()
                        .map(group -> new Curation.Exclusion(group, null))
                        .toList(),
                trims.values().stream()
                        .map(trim ->
                                new Curation.Trim(trim.group(), trim.spellFirst(order), trim.spellLast(order), null))
                        .toList(),
                relabels.values().stream()
                        .flatMap(List::stream)
                        .map(edit -> new Curation.Relabel(
                                edit.rows().group(),
                                edit.rows().spellFirst(order),
                                edit.rows().spellLast(order),
                                edit.column(),
                                edit.value().json(),
                                null))
                        .toList(),
                columns.normalForm(),
                skips.values().stream()
                        .flatMap(own -> own.stream()
                                .distinct()
                                .sorted(Comparator.comparingLong(Stretch::first).thenComparingLong(Stretch::last)))
                        .map(skip ->
                                new Curation.Skip(skip.group(), skip.spellFirst(order), skip.spellLast(order), null))
                        .toList());
    }
}
