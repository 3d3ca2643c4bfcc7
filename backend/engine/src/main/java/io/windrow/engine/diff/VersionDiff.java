package io.windrow.engine.diff;

import io.windrow.engine.curation.Curation;
import io.windrow.engine.kind.Group;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.stats.ColumnSummary;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * What changed from one version to another.
 *
 * @param spec the top-level fields that differ, but for curation, which {@code groups} covers
 * @param statistics for each column that both have, with as many dimensions
 */
public record VersionDiff(
        List<FieldChange> spec,
        CountChange samples,
        CountChange rows,
        GroupChanges groups,
        Map<String, Shift> statistics,
        @Nullable TransformChanges transforms) {
    /** One of the two versions. Its spec is in normal form, and is compared field by field, whatever its kind. */
    public record Side(
            JsonNode spec,
            long samples,
            List<Group> groups,
            Map<String, ColumnSummary> statistics,
            JsonNode transforms) {
        /** For a version that cannot have transforms. */
        public Side(JsonNode spec, long samples, List<Group> groups, Map<String, ColumnSummary> statistics) {
            this(spec, samples, groups, statistics, MissingNode.getInstance());
        }
    }

    /** A side is null where it lacks the field. */
    public record FieldChange(
            String field, @Nullable JsonNode from, @Nullable JsonNode to) {}

    public record CountChange(long from, long to) {}

    /** Groups by their keys. */
    public record GroupChanges(
            List<JsonNode> added, List<JsonNode> removed, List<TrimChange> trimmed, List<RelabelChange> relabelled) {}

    /** A group whose ends differ, as {@code [first, last]}. */
    public record TrimChange(JsonNode group, List<Number> from, List<Number> to) {}

    /** A group whose relabel edits differ. */
    public record RelabelChange(JsonNode group, List<JsonNode> from, List<JsonNode> to) {}

    /**
     * How each dimension moved. Each is null where the earlier version has no spread.
     *
     * @param mean the change of the mean, in the earlier version's standard deviations
     * @param std the new standard deviation over the earlier one
     */
    public record Shift(List<@Nullable Double> mean, List<@Nullable Double> std) {}

    public static VersionDiff between(Side from, Side to) {
        List<FieldChange> spec = Stream.concat(from.spec().propertyNames().stream(), to.spec().propertyNames().stream())
                .distinct()
                .filter(field -> !field.equals(Curation.FIELD)
                        && !from.spec().path(field).equals(to.spec().path(field)))
                .map(field ->
                        new FieldChange(field, from.spec().get(field), to.spec().get(field)))
                .toList();
        Stream<FieldChange> annotations = Stream.of("columns", "skip")
                .map(field -> new FieldChange(
                        Curation.FIELD + "." + field,
                        from.spec().path(Curation.FIELD).get(field),
                        to.spec().path(Curation.FIELD).get(field)))
                .filter(change -> !Objects.equals(change.from(), change.to()));
        Map<String, Shift> shifts = new LinkedHashMap<>();
        to.statistics().forEach((column, after) -> {
            ColumnSummary before = from.statistics().get(column);
            if (before != null && before.mean().size() == after.mean().size()) {
                shifts.put(column, shift(before, after));
            }
        });
        return new VersionDiff(
                Stream.concat(spec.stream(), annotations).toList(),
                new CountChange(from.samples(), to.samples()),
                new CountChange(rows(from), rows(to)),
                groups(from, to),
                shifts,
                TransformChanges.between(from.transforms(), to.transforms()));
    }

    private static long rows(Side side) {
        return side.groups().stream().mapToLong(Group::rows).sum();
    }

    private record Extent(JsonNode key, List<Number> ends) {}

    /** A key can have several groups, one for each stretch between gaps or each split by time. They count as one. */
    private static Map<String, Extent> extents(Side side) {
        Map<String, Extent> extents = new LinkedHashMap<>();
        for (Group group : side.groups()) {
            extents.merge(
                    group.key().toString(),
                    new Extent(group.key(), List.of(group.firstOrder(), group.orderAt(group.rows() - 1))),
                    (known, next) -> new Extent(
                            known.key(),
                            List.of(known.ends().get(0), next.ends().get(1))));
        }
        return extents;
    }

    private static GroupChanges groups(Side from, Side to) {
        Map<String, Extent> earlier = extents(from);
        Map<String, List<JsonNode>> earlierLabels = relabels(from);
        Map<String, List<JsonNode>> laterLabels = relabels(to);
        GroupChanges changes =
                new GroupChanges(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Extent group : extents(to).values()) {
            String key = group.key().toString();
            Extent before = earlier.remove(key);
            if (before == null) {
                changes.added().add(group.key());
                continue;
            }
            if (!before.ends().equals(group.ends())) {
                changes.trimmed().add(new TrimChange(group.key(), before.ends(), group.ends()));
            }
            RelabelChange labels = new RelabelChange(
                    group.key(), earlierLabels.getOrDefault(key, List.of()), laterLabels.getOrDefault(key, List.of()));
            if (!labels.from().equals(labels.to())) {
                changes.relabelled().add(labels);
            }
        }
        earlier.values().forEach(group -> changes.removed().add(group.key()));
        return changes;
    }

    private static Map<String, List<JsonNode>> relabels(Side side) {
        return SpecRecords.orEmpty(
                        Curation.read(side.spec().path(Curation.FIELD)).relabel())
                .stream()
                .collect(Collectors.groupingBy(
                        edit -> edit.group().toString(),
                        Collectors.mapping(edit -> (JsonNode) SpecRecords.write(edit), Collectors.toList())));
    }

    static Shift shift(ColumnSummary before, ColumnSummary after) {
        Shift shift = new Shift(new ArrayList<>(), new ArrayList<>());
        for (int i = 0; i < before.mean().size(); i++) {
            double spread = known(before.std().get(i));
            double mean = (known(after.mean().get(i)) - known(before.mean().get(i))) / spread;
            double std = known(after.std().get(i)) / spread;
            shift.mean().add(Double.isFinite(mean) ? mean : null);
            shift.std().add(Double.isFinite(std) ? std : null);
        }
        return shift;
    }

    private static double known(@Nullable Double value) {
        return Objects.requireNonNullElse(value, Double.NaN);
    }
}
