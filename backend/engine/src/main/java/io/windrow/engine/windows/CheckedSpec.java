package io.windrow.engine.windows;

import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.batch.Fill;
import io.windrow.engine.curation.Curation;
import io.windrow.engine.filter.Filter;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.PixelSettings;
import io.windrow.engine.spec.Query;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.spec.Splits;
import io.windrow.engine.streams.align.AlignedTable;
import io.windrow.engine.table.Column;
import io.windrow.engine.transform.Chain;
import io.windrow.engine.value.Periods;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A {@link WindowsSpec} that was checked against its table: names are columns, defaults are filled in, and seconds are offsets.
 *
 * @param aligned the query's table, if that is made by {@code align}
 * @param windowSize null unless the offsets were given that way
 * @param anchorRowIds sorted and distinct, or null for all
 */
record CheckedSpec(
        Query query,
        @Nullable AlignedTable aligned,
        List<Column> groupKey,
        OrderKey orderKey,
        Gaps gaps,
        List<WindowColumn> columns,
        @Nullable Integer windowSize,
        Set<String> anchorColumns,
        int stride,
        Boundary boundary,
        Skip skip,
        GroupEdits curation,
        @Nullable Splits splits,
        @Nullable TimeSplits timeSplits,
        @Nullable List<Long> anchorRowIds,
        @Nullable Filter anchorWhere,
        Chain transforms,
        @Nullable String statisticsFrom) {
    static final List<Integer> ANCHOR_ONLY = List.of(0);
    static final String SHARED_MASK = "is_pad";

    /** How many rows at each end of a group are no anchors. */
    record Skip(int head, int tail) {}

    record WindowColumn(ColumnRead read, List<Integer> offsets) {
        String name() {
            return read.column().name();
        }
    }

    List<Column> keys() {
        return Stream.concat(groupKey.stream(), Stream.of(orderKey.column())).toList();
    }

    KnownColumns known() {
        return curation.columns();
    }

    boolean hasSplit(String name) {
        return splits != null
                ? splits.fractions().containsKey(name)
                : timeSplits != null && timeSplits.ranges().containsKey(name);
    }

    boolean servesDepth() {
        return columns.stream().anyMatch(column -> column.read().depth() != null);
    }

    String maskOf(WindowColumn column) {
        return maskOf(column.name(), windowSize);
    }

    static String maskOf(String column, @Nullable Integer windowSize) {
        return windowSize != null ? SHARED_MASK : column + OutputField.PAD_MASK;
    }

    /** Each mask with the offsets that it covers. */
    Map<String, List<Integer>> masks() {
        Map<String, List<Integer>> masks = new LinkedHashMap<>();
        for (WindowColumn column : columns) {
            masks.put(maskOf(column), windowSize != null ? horizon(windowSize) : column.offsets());
        }
        return masks;
    }

    static List<Integer> horizon(int size) {
        return IntStream.range(0, size).boxed().toList();
    }

    /** Stored fingerprints cover this form, so a field that is added later must be null at its default. */
    WindowsSpec normalForm() {
        List<String> names = columns.stream().map(WindowColumn::name).toList();
        Periods periods = orderKey.periods();
        Curation edits = curation.normalForm(orderKey);
        return new WindowsSpec(
                query.normalForm(),
                aligned == null ? null : aligned.normalForm(),
                groupKey.stream().map(Column::name).toList(),
                orderKey.name(),
                periods == null ? null : periods.period().toString(),
                orderKey.timezone(),
                periods == null ? null : periods.unit(),
                gaps == Gaps.ERROR ? null : gaps,
                names,
                byColumn(
                        column -> windowSize != null || column.offsets().equals(ANCHOR_ONLY) ? null : column.offsets()),
                /* deltaTimestamps= */ null,
                /* fps= */ null,
                /* toleranceS= */ null,
                windowSize == null ? null : BigInteger.valueOf(windowSize),
                windowSize == null
                        ? null
                        : names.stream().filter(anchorColumns::contains).toList(),
                stride,
                boundary,
                /* tail= */ null,
                byColumn(column -> spelling(column.read().padValue())),
                byColumn(column -> spelling(column.read().nullValue())),
                skip.head() > 0 || skip.tail() > 0 ? new WindowsSpec.SkipAnchors(skip.head(), skip.tail()) : null,
                anchorRowIds,
                anchorWhere == null ? null : anchorWhere.toString(),
                byColumn(column -> pixels(column.read())),
                edits.equals(Curation.NONE) ? null : edits,
                splits != null ? splits.normalForm() : timeSplits != null ? timeSplits.normalForm(orderKey) : null,
                splits != null ? splits.kept() : timeSplits != null ? timeSplits.kept() : null,
                SpecRecords.unlessEmpty(transforms.normalForm()),
                statisticsFrom);
    }

    /** Null if no column has a setting. */
    private <T> @Nullable Map<String, T> byColumn(Function<WindowColumn, @Nullable T> settingOf) {
        Map<String, T> settings = new LinkedHashMap<>();
        for (WindowColumn column : columns) {
            T setting = settingOf.apply(column);
            if (setting != null) {
                settings.put(column.name(), setting);
            }
        }
        return SpecRecords.unlessEmpty(settings);
    }

    private static @Nullable JsonNode spelling(@Nullable Fill fill) {
        return fill == null ? null : fill.json();
    }

    WindowsSpec.@Nullable ImageSettings pixels(ColumnRead read) {
        PixelSettings.Crop crop = read.pixels().crop();
        FrameSize resize = read.pixels().resize();
        boolean declaresImage =
                !read.column().equals(known().column(read.column().name()));
        return crop == null && resize == null && !declaresImage
                ? null
                : new WindowsSpec.ImageSettings(
                        crop == null ? null : List.of(crop.top(), crop.left(), crop.height(), crop.width()),
                        resize == null ? null : List.of(resize.height(), resize.width()),
                        resize == null ? null : read.pixels().filter());
    }
}
