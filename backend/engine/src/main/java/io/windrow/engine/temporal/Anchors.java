package io.windrow.engine.temporal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.table.Column;
import io.windrow.engine.temporal.anchors.AnchorScan;
import io.windrow.engine.temporal.anchors.AnchorSource;
import io.windrow.engine.temporal.values.Label;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.Searches;
import io.windrow.engine.value.Texts;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryString;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** A version's samples in order: each one's entity and time, and its row of the anchor table if there is one. */
final class Anchors {
    private static final int ARRAYS = 4;

    private final IntBuffer entities;
    private final LongBuffer times;
    private final LongBuffer rowIds;
    private final Map<String, Long> splits;
    private final List<BinaryString> splitNames;
    private final long[] splitStarts;
    private final Map<Column, LongFunction<@Nullable Object>> columns = new LinkedHashMap<>();

    Anchors(TemporalSpec spec, Database data, IndexFiles files, ColumnCache cache) {
        if (spec.anchors() instanceof AnchorSource.Rows rows) {
            Stream.concat(
                            rows.carry().stream(),
                            spec.labels().values().stream().map(Label::supplied).filter(Objects::nonNull))
                    .forEach(column -> columns.computeIfAbsent(
                            column, unused -> cache.values(rows.query().table(), column, null)));
        }
        // Fields that only add inputs do not change which samples there are, so specs that differ in them share an
        // index.
        String description = Arrays.asList(
                        spec.json()
                                .deepCopy()
                                .without(List.of("features", "events", "timeline", "neighborhoods", "fit")),
                        spec.schema().identities(),
                        spec.anchors() instanceof AnchorSource.Rows rows
                                ? rows.query().identity()
                                : null)
                .toString();
        List<ByteBuffer> arrays = files.building()
                .open(
                        "the anchors",
                        description,
                        ARRAYS,
                        (scratch, sort) -> new AnchorScan(spec.selection(), data, scratch, sort).run(columns));
        entities = arrays.get(0).asIntBuffer();
        times = arrays.get(1).asLongBuffer();
        rowIds = arrays.get(2).asLongBuffer();
        splits = JsonMapper.shared()
                .readValue(
                        UTF_8.decode(arrays.get(3).duplicate()).toString(), new TypeReference<Map<String, Long>>() {});
        splitNames = splits.keySet().stream().map(Texts::stored).toList();
        splitStarts = LongStream.concat(
                        LongStream.of(0), splits.values().stream().mapToLong(Long::longValue))
                .toArray();
        Arrays.parallelPrefix(splitStarts, Long::sum);
        if (spec.anchors() instanceof AnchorSource.Rows rows) {
            columns.keySet()
                    .forEach(column -> cache.load(
                            rows.query().table(),
                            column,
                            null,
                            IntStream.range(0, count()).mapToLong(rowIds::get),
                            files.progress()));
        }
    }

    int count() {
        return entities.limit();
    }

    int entity(int sample) {
        return entities.get(sample);
    }

    long time(int sample) {
        return times.get(sample);
    }

    /** The sample's value in a carried or supplied column of the anchor table. */
    @Nullable
    Object value(Column column, int sample) {
        return Objects.requireNonNull(columns.get(column)).apply(rowIds.get(sample));
    }

    Map<String, Long> splits() {
        return splits;
    }

    BinaryString split(int sample) {
        return splitNames.get(Searches.lastAtMost(splitNames.size(), split -> splitStarts[split], sample));
    }

    /** Adds the samples to a digest. An entity's row number is enough, since the snapshots fix which entity it is. */
    void addTo(Digest digest) {
        digest.add(splits.toString());
        for (int sample = 0; sample < count(); sample++) {
            digest.add(entity(sample)).add(time(sample));
        }
    }
}
