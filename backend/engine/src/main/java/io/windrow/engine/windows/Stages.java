package io.windrow.engine.windows;

import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.Definition;
import io.windrow.engine.kind.Facts;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.spec.Splits;
import io.windrow.engine.streams.align.AlignedTable;
import io.windrow.engine.table.Column;
import io.windrow.engine.transform.Fit;
import io.windrow.engine.transform.Transformer;
import io.windrow.engine.value.Digest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds a windows version, one stage after another: the query's rows in groups, curation, splits, anchors, windows, and transforms. */
record Stages(CacheFolder cache, ColumnCache columns, FrameReader frames, Fitting fitting) {
    /** The groups that a version keeps, with each split's number of samples if there are splits. */
    private record Kept(CuratedGroups groups, @Nullable Map<String, Long> counts) {}

    /** @param taskNumbers only to be stored among the facts */
    Definition.Index run(
            CheckedSpec spec,
            GroupEdits edits,
            @Nullable List<Long> taskNumbers,
            @Nullable Facts pinned,
            Progress progress) {
        AlignedTable aligned = spec.aligned();
        if (aligned != null) {
            aligned.prepare(progress);
        }
        GroupIndex rows = new GroupIndex(cache.get(scanKey(spec), () -> GroupScan.run(spec, progress)));
        if (pinned == null) {
            ZoneWarnings.report(spec, rows, progress);
        }
        CuratedGroups curated = CuratedGroups.of(new QueryGroups(rows, spec.gaps()), edits, progress);
        LongPredicate anchors = AnchorSelection.of(spec, curated, cache, columns, progress);
        Kept kept = split(spec, curated, anchors);
        CuratedGroups groups = kept.groups();
        Schedule schedule = new Schedule(spec, groups, anchors);
        if (spec.boundary() == Boundary.ERROR) {
            schedule.requireComplete(spec, groups);
        }
        Map<String, List<Integer>> frameSizes = new LinkedHashMap<>(SpecRecords.orEmpty(
                pinned == null ? null : pinned.own(WindowsFacts.class).frameSizes()));
        List<ColumnRead> reads = spec.columns().stream()
                .map(column -> read(spec, column, groups, frameSizes, progress))
                .toList();
        Digest digest = new Digest().add(rows.digest());
        schedule.addTo(digest);
        Windows own = new Windows(spec, groups, schedule, reads);
        Fit fit = pinned != null
                ? pinned.own(WindowsFacts.class).transforms()
                : fitting.fit(
                        spec,
                        own,
                        () -> spec.hasSplit(Fitting.TRAIN) ? training(spec, curated, anchors, reads) : own,
                        progress);
        if (fit != null) {
            fit.addTo(digest);
        }
        return new Definition.Index(
                new WindowSamples(
                        spec, groups, schedule, reads, new Transformer(spec.transforms(), fit, columns), this),
                digest.hex(),
                Facts.NONE
                        .withSplits(kept.counts())
                        .withAlignment(
                                aligned == null || pinned != null ? null : aligned.report(groups.rowIds(), progress))
                        .withOwn(new WindowsFacts(SpecRecords.unlessEmpty(frameSizes), taskNumbers, fit)));
    }

    private static Windows training(
            CheckedSpec spec, CuratedGroups all, @Nullable LongPredicate anchors, List<ColumnRead> reads) {
        Splits byGroup = spec.splits();
        CuratedGroups groups = byGroup != null
                ? all.only(group -> byGroup.of(all.key(group)).equals(Fitting.TRAIN))
                : all.within(
                        Objects.requireNonNull(spec.timeSplits()).ranges().subMap(Fitting.TRAIN, Fitting.TRAIN + "\0"));
        return new Windows(spec, groups, new Schedule(spec, groups, anchors), reads);
    }

    /** The key leaves out offsets and anchors, so definitions that differ only in those share a scan of the table. */
    private static String scanKey(CheckedSpec spec) {
        WindowsSpec normal = spec.normalForm();
        return "groups-"
                + Digest.of(
                        GroupIndex.FORMAT,
                        spec.query().identity(),
                        Digest.of(spec.groupKey().stream().map(Column::name).toArray()),
                        SpecRecords.write(normal).retain("order_key", "freq", "timezone", "time_unit"),
                        spec.gaps() == Gaps.ERROR);
    }

    private static Kept split(CheckedSpec spec, CuratedGroups groups, @Nullable LongPredicate anchors) {
        Map<String, Long> counts = new LinkedHashMap<>();
        Splits byGroup = spec.splits();
        TimeSplits byTime = spec.timeSplits();
        if (byGroup != null) {
            Schedule schedule = new Schedule(spec, groups, anchors);
            String[] names = IntStream.range(0, groups.groups())
                    .mapToObj(group -> byGroup.of(groups.key(group)))
                    .toArray(String[]::new);
            byGroup.fractions().keySet().forEach(name -> counts.put(name, 0L));
            for (int group = 0; group < names.length; group++) {
                counts.merge(names[group], schedule.samplesIn(group), Long::sum);
            }
            return new Kept(
                    groups.only(
                            group -> byGroup.kept() == null || byGroup.kept().equals(names[group])),
                    counts);
        } else if (byTime != null) {
            byTime.ranges()
                    .forEach((name, range) ->
                            counts.put(name, new Schedule(spec, groups.within(Map.of(name, range)), anchors).count()));
            String only = byTime.kept();
            return new Kept(
                    groups.within(
                            only == null ? byTime.ranges() : byTime.ranges().subMap(only, only + "\0")),
                    counts);
        }
        return new Kept(groups, null);
    }

    /** How to read a column. A camera's frames are measured unless {@code frameSizes} has them, and their size is added to it. */
    private ColumnRead read(
            CheckedSpec spec,
            CheckedSpec.WindowColumn column,
            CuratedGroups groups,
            Map<String, List<Integer>> frameSizes,
            Progress progress) {
        ColumnRead edited = groups.relabelled(column.read());
        ColumnRead read = edited;
        if (read.column().isCamera()) {
            List<Integer> size = frameSizes.computeIfAbsent(column.name(), name -> {
                FrameSize found = new FrameSurvey(spec, groups, cache, frames).sourceSize(edited, progress);
                return List.of(found.height(), found.width());
            });
            read = edited.withSourceSize(new FrameSize(size.get(0), size.get(1)));
        }
        requireTensorFits(column, read);
        return read;
    }

    private static void requireTensorFits(CheckedSpec.WindowColumn column, ColumnRead read) {
        List<Integer> shape = read.shape(column.offsets().size());
        if (shape.stream().mapToDouble(Integer::doubleValue).reduce(1, (a, b) -> a * b) > Integer.MAX_VALUE) {
            throw new WindrowException(
                    ErrorCode.TOO_LARGE,
                    "Column '%s' would have shape %s, more than the %d elements of an Arrow tensor. Use fewer offsets, or resize."
                            .formatted(column.name(), shape, Integer.MAX_VALUE));
        }
    }
}
