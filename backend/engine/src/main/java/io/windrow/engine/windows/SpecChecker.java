package io.windrow.engine.windows;

import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.curation.Curation;
import io.windrow.engine.filter.Filter;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.media.Depth;
import io.windrow.engine.spec.Query;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.spec.Splits;
import io.windrow.engine.streams.align.AlignedTable;
import io.windrow.engine.streams.catalog.MessageRows;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.transform.Chain;
import io.windrow.engine.transform.TransformSpec;
import io.windrow.engine.value.KeyCodec;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Checks a {@code windows} spec against its table, and lists every fault at once. */
final class SpecChecker {
    private final WindowsSpec spec;
    private final SpecNode at;
    private final @Nullable AlignedTable aligned;
    private final TableSnapshot table;
    private final KnownColumns known;
    private final int maxOffsets;
    private final DepthFinder depths;

    /** Says which cameras are served as depth. */
    interface DepthFinder {
        DepthFinder NONE = (table, camera) -> null;

        @Nullable
        Depth of(TableSnapshot table, Column camera);
    }

    SpecChecker(
            WindowsSpec spec,
            SpecNode at,
            TableSnapshot stored,
            int maxOffsets,
            CacheFolder cache,
            DepthFinder depths) {
        this.spec = spec;
        this.at = at;
        this.aligned = spec.align() == null ? null : AlignedTable.of(spec.align(), at.field("align"), stored, cache);
        this.table = aligned == null ? stored : aligned;
        this.known = KnownColumns.check(
                table,
                spec.curation() == null ? null : spec.curation().columns(),
                at.field("curation").field("columns"));
        this.maxOffsets = maxOffsets;
        this.depths = depths;
    }

    CheckedSpec check() {
        if (aligned == null && spec.orderKey() == null && MessageRows.fit(table.columns())) {
            at.field("align")
                    .reject(
                            "is missing, and table '%s' holds streams. Give one that makes rows of them, such as the table's suggestion."
                                    .formatted(table.source().table()));
            at.check();
        }
        Query query = Query.check(spec.query(), at.field("query"), table);
        List<Column> groupKey = groupKey();
        Column orderKey = orderKey(groupKey);
        OrderKey order = new OrderKeyReader(spec, at).read(orderKey);
        Gaps gaps = Objects.requireNonNullElse(spec.gaps(), Gaps.ERROR);
        Set<String> keys = Stream.concat(groupKey.stream(), Stream.ofNullable(orderKey))
                .map(Column::name)
                .collect(Collectors.toSet());
        rejectMasked(keys);
        ServedColumns served = new ServedColumns(columns(keys));
        OffsetsReader.Offsets offsets = new OffsetsReader(spec, at, served, maxOffsets).read();
        Map<String, ColumnRead> reads = new ColumnSettingsReader(spec, at, known, served, depths).read();

        Boundary boundary = boundary();

        Set<String> uneditable = new HashSet<>(keys);
        reads.values().stream()
                .map(ColumnRead::column)
                .filter(Column::isCamera)
                .map(Column::name)
                .forEach(uneditable::add);
        GroupEdits curation = new CurationReader(known, groupKey, order, uneditable)
                .read(Objects.requireNonNullElse(spec.curation(), Curation.NONE), at.field("curation"));
        TimeSplits timeSplits = spec.splits() != null && spec.splits().ranges() != null
                ? TimeSplits.check(spec.splits(), spec.split(), at, order)
                : null;
        Splits splits = timeSplits == null ? Splits.check(spec.splits(), spec.split(), at) : null;
        Filter anchorWhere = at.field("anchor_where").filter(spec.anchorWhere(), known.filterable());
        at.check();
        List<CheckedSpec.WindowColumn> columns = served.names().stream()
                .map(name -> new CheckedSpec.WindowColumn(Objects.requireNonNull(reads.get(name)), offsets.of(name)))
                .toList();
        CheckedSpec result = new CheckedSpec(
                query,
                aligned,
                groupKey,
                order,
                gaps,
                columns,
                offsets.windowSize(),
                offsets.anchorColumns(),
                Objects.requireNonNullElse(spec.stride(), 1),
                boundary,
                skip(),
                curation,
                splits,
                timeSplits,
                spec.anchorRowIds() == null
                        ? null
                        : spec.anchorRowIds().stream().distinct().sorted().toList(),
                anchorWhere,
                transforms(columns, offsets.windowSize(), keys),
                spec.statisticsFrom() == null ? null : spec.statisticsFrom().toLowerCase(Locale.ROOT));
        Stream.concat(result.masks().keySet().stream(), Stream.of(OutputField.SAMPLE_INDEX))
                .filter(name -> keys.contains(name) || served.names().contains(name))
                .forEach(name -> at.field("columns")
                        .reject(
                                "and the keys include '%s', which is the name of a column that Windrow adds. Leave it out."
                                        .formatted(name)));
        at.check();
        return result;
    }

    private Chain transforms(List<CheckedSpec.WindowColumn> columns, @Nullable Integer windowSize, Set<String> keys) {
        List<Chain.Served> served = columns.stream()
                .map(each -> new Chain.Served(
                        each.read().column(), each.offsets(), CheckedSpec.maskOf(each.name(), windowSize)))
                .toList();
        Set<String> taken = new HashSet<>(keys);
        taken.add(OutputField.SAMPLE_INDEX);
        served.forEach(each -> taken.addAll(List.of(each.column().name(), each.mask())));
        List<TransformSpec> steps = SpecRecords.orEmpty(spec.transforms());
        JsonNode features =
                steps.isEmpty() ? MissingNode.getInstance() : table.robot().path("features");
        Chain chain = Chain.check(steps, at.field("transforms"), new Chain.Scope(served, known.all(), taken, features));
        if (spec.statisticsFrom() != null && !chain.needsFitting()) {
            at.field("statistics_from").reject("is given, but no step normalizes. Add such a step, or leave it out.");
        }
        return chain;
    }

    private List<Column> groupKey() {
        List<Column> key = new ArrayList<>();
        at.field("group_key")
                .forEach(Objects.requireNonNullElse(spec.groupKey(), List.of("episode_index")), (written, name) -> {
                    Column column = column(name, written);
                    if (column != null && !KeyCodec.isOrderable(column.type())) {
                        name.reject("is '%s', of type %s, which has no order. Choose a number, text or time column."
                                .formatted(column.name(), Types.describe(column.type())));
                    } else if (key.contains(column)) {
                        name.reject("repeats %s. Name each column once.".formatted(name.json()));
                    } else if (column != null) {
                        key.add(column);
                    }
                });
        return key;
    }

    private @Nullable Column orderKey(List<Column> groupKey) {
        SpecNode field = at.field("order_key");
        Column column = column(field, Objects.requireNonNullElse(spec.orderKey(), "frame_index"));
        if (column != null && groupKey.contains(column)) {
            field.reject("is '%s', which is the group_key too. Choose two different columns.".formatted(column.name()));
        }
        return column;
    }

    private void rejectMasked(Set<String> keys) {
        for (String masked : table.maskedColumns()) {
            if (keys.contains(masked) || masked.equals(TableSnapshot.ROW_ID)) {
                at.field("query")
                        .reject(
                                "reads a table whose catalog masks '%s', so rows cannot be told apart. Choose other keys, or have the mask lifted."
                                        .formatted(masked));
            }
        }
    }

    private Set<String> columns(Set<String> keys) {
        SpecNode field = at.field("columns");
        Set<String> names = new LinkedHashSet<>();
        if (spec.columns() == null) {
            names.addAll(known.names());
            names.removeAll(keys);
        }
        if (spec.columns() == null ? names.isEmpty() : spec.columns().isEmpty()) {
            field.reject("has no column to serve. List at least one that is not a key.");
        }
        field.forEach(spec.columns(), (name, item) -> {
            Column column = known.added().containsKey(name) ? known.column(name) : column(item, name);
            if (column != null && keys.contains(column.name())) {
                item.reject(
                        "is '%s', which is a key. Leave it out; every sample has its keys.".formatted(column.name()));
            } else if (column != null && !names.add(column.name())) {
                item.reject("repeats '%s'. List each column once.".formatted(column.name()));
            }
        });
        return names;
    }

    private @Nullable Column column(SpecNode field, String name) {
        if (!table.columnNames().contains(name)) {
            field.reject("is '%s'%s, and table '%s' has no such column. Choose from %s%s."
                    .formatted(
                            Wording.brief(name),
                            field.isPresent() ? "" : " by default",
                            table.source().table(),
                            Wording.names(table.columnNames()),
                            field.path().equals("group_key") ? ", or give [] if all rows are one group" : ""));
            return null;
        }
        return table.column(name);
    }

    private Boundary boundary() {
        if (spec.tail() != null && spec.boundary() != null) {
            at.field("tail").reject("is another name for boundary, and both are given. Keep one.");
        } else if (spec.tail() != null && spec.windowSize() == null) {
            at.field("tail").reject("goes only with window_size. Use boundary instead.");
        }
        return spec.tail() != null ? spec.tail() : Objects.requireNonNullElse(spec.boundary(), Boundary.DROP);
    }

    private CheckedSpec.Skip skip() {
        WindowsSpec.SkipAnchors skip =
                Objects.requireNonNullElse(spec.skipAnchors(), new WindowsSpec.SkipAnchors(0, 0));
        return new CheckedSpec.Skip(
                Objects.requireNonNullElse(skip.head(), 0), Objects.requireNonNullElse(skip.tail(), 0));
    }
}
