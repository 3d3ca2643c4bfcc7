package io.windrow.engine.kind;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.JsonRows;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.value.Searches;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.apache.paimon.types.DataTypes;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * One of a version's groups.
 *
 * @param key as a spec's edits spell it; in a mixture it starts with the part's name
 * @param firstOrder its first order value. That is a {@code Long} unless it is a uint64 too large for one.
 * @param gaps where its order values jump, in a version that ignores gaps
 */
public record Group(JsonNode key, Number firstOrder, long rows, long samples, List<Gap> gaps) {
    public static final String PART = "_dataset_name";
    public static final String FIRST = "_first";
    public static final String ROWS = "_rows";
    public static final String FIRST_SAMPLE = "_first_sample";
    public static final String SAMPLES = "_samples";
    public static final String SPLIT = "_split";
    public static final String GAPS = "_gaps";

    /** The first row after a gap: its position in the group, and its order value. */
    public record Gap(long position, Number order) {}

    public Group(JsonNode key, long first, long rows, long samples) {
        this(key, first, rows, samples, List.of());
    }

    /** The samples' groups, or an empty list if they have none. */
    public static BatchSource of(SampleSet samples) {
        return samples.groups()
                .orElseGet(() -> BatchSource.of(
                        0,
                        (first, count) -> Stream.of(FIRST, ROWS, FIRST_SAMPLE, SAMPLES)
                                .<OutputColumn>map(
                                        name -> new OutputColumn.Computed(name, DataTypes.BIGINT(), row -> 0L))
                                .toList()));
    }

    /** Turns the rows that {@link SampleSet#groups} gives into records. */
    public static List<Group> list(BatchSource groups, ColumnCache cache) {
        return JsonRows.of(groups, cache).stream()
                .map(row -> {
                    ArrayNode key = JsonNodeFactory.instance.arrayNode();
                    row.deepCopy()
                            .remove(List.of(FIRST, ROWS, FIRST_SAMPLE, SAMPLES, SPLIT, GAPS))
                            .values()
                            .forEach(key::add);
                    return new Group(
                            key.size() == 1 ? key.get(0) : key,
                            narrowed(row.path(FIRST).asBigInteger()),
                            row.path(ROWS).asLong(),
                            row.path(SAMPLES).asLong(),
                            row.path(GAPS)
                                    .valueStream()
                                    .map(gap -> new Gap(
                                            gap.path("position").asLong(),
                                            narrowed(gap.path("order").asBigInteger())))
                                    .toList());
                })
                .toList();
    }

    private static Number narrowed(BigInteger order) {
        return order.bitLength() < Long.SIZE ? (Number) order.longValue() : order;
    }

    public Number orderAt(long position) {
        int passed = Searches.lastAtMost(gaps.size(), each -> gaps.get(each).position(), position);
        Gap start = passed < 0 ? new Gap(0, firstOrder) : gaps.get(passed);
        BigInteger order = start.order() instanceof BigInteger large
                ? large
                : BigInteger.valueOf(start.order().longValue());
        return narrowed(order.add(BigInteger.valueOf(position - start.position())));
    }

    public long first() {
        return firstOrder.longValue();
    }

    public long last() {
        return orderAt(rows - 1).longValue();
    }

    /** The same group, cut down to {@code count} rows from a position on. */
    public Group slice(long from, long count) {
        return new Group(
                key,
                orderAt(from),
                count,
                samples,
                gaps.stream()
                        .filter(gap -> gap.position() > from && gap.position() < from + count)
                        .map(gap -> new Gap(gap.position() - from, gap.order()))
                        .toList());
    }
}
