package io.windrow.engine.export;

import io.windrow.engine.batch.RowStream;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.Capability;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.kind.SampleSet;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.stats.Statistics;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Wording;
import io.windrow.engine.version.Engine;
import io.windrow.engine.version.Manifest;
import io.windrow.engine.version.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a version as Arrow or Parquet files, as GluonTS series, or as a LeRobot folder. An export can be divided into
 * parts that separate processes write.
 */
public final class Exporter {
    private static final String FINGERPRINT = "windrow.fingerprint";
    private static final Set<String> LEFT_OUT = Set.of(OutputField.SAMPLE_INDEX, "source");
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.-]{0,99}");
    private static final int MOST_FILES = 10_000;

    private final Function<Manifest, Samples> versions;
    private final ColumnCache columnCache;
    private final Statistics statistics;
    private final FrameReader frames;

    /**
     * How an export is divided into parts that can be written independently.
     *
     * @param flat the columns that every file flattens
     */
    public record Division(int parts, Set<String> flat) {}

    /** @param versions opens the samples of a version */
    public Exporter(
            Function<Manifest, Samples> versions, ColumnCache columnCache, Statistics statistics, FrameReader frames) {
        this.versions = versions;
        this.columnCache = columnCache;
        this.statistics = statistics;
        this.frames = frames;
    }

    /** Exports with an engine's own cache and statistics. */
    public Exporter(Engine engine, FrameReader frames) {
        this(engine::open, engine.columns(), engine.statistics(), frames);
    }

    /** Refuses what is wrong with a request, without reading samples. */
    public void check(ExportRequest request, Manifest version) {
        ExportFormat format = ExportFormat.of(request);
        var unused = format.compression(request);
        if (!NAME.matcher(request.fileName()).matches()) {
            throw ExportRequest.invalid(
                    "name",
                    "is '%s'. Use up to 100 letters, digits, '_', '-' and '.', with no '.' or '-' first."
                            .formatted(Wording.brief(request.name())));
        }
        request.givenMetadata().forEach((key, value) -> {
            if (value == null || key.startsWith("windrow.") || key.startsWith("ARROW:")) {
                throw ExportRequest.invalid(
                        "metadata",
                        "has the key '%s'. Give each key a text, and start none with 'windrow.' or 'ARROW:'."
                                .formatted(Wording.brief(key)));
            }
        });
        boolean isRobots = format == ExportFormat.LEROBOT;
        if ((isRobots || request.series() != null) && !versions.apply(version).offers(Capability.ROW_INDEX)) {
            throw ExportRequest.invalid(
                    isRobots ? "format" : "series",
                    "asks for whole groups, which a %s version lacks. Export a version that lists 'row_index' among its capabilities, such as a windows version."
                            .formatted(version.kind()));
        }
        if (isRobots && (request.series() != null || request.rowsPerFile() != null)) {
            throw ExportRequest.invalid(
                    request.series() != null ? "series" : "rows_per_file",
                    "does not go with the format lerobot. Remove it.");
        }
        if (request.layout() != null
                && !(isRobots && List.of(SharedFiles.NAME, FilesPerEpisode.NAME).contains(request.layout()))) {
            throw ExportRequest.invalid(
                    "layout",
                    "is '%s'. With the format lerobot, give v3.0 or v2.1; with any other, remove it."
                            .formatted(Wording.brief(request.layout())));
        }
        if (request.series() != null) {
            if (request.columns() != null) {
                throw ExportRequest.invalid("columns", "does not go with series, which names its own. Remove it.");
            }
            Series.check(request, version, versions.apply(version).rowIndex());
        } else if (columns(request, version).isEmpty()) {
            throw ExportRequest.invalid("columns", "leaves nothing to write. List at least one.");
        }
        if (isRobots) {
            var unusedRate = LeRobotExport.fps(request, versions.apply(version));
        }
        long rows = request.series() == null
                ? version.numSamples()
                : versions.apply(version).groups().rows();
        long fewest = Math.max(1, (rows + MOST_FILES - 1) / MOST_FILES);
        if (request.rowsPerFile() != null && request.rowsPerFile() < fewest) {
            throw ExportRequest.invalid(
                    "rows_per_file",
                    "is %d. Give %d or more: an export has up to %d files."
                            .formatted(request.rowsPerFile(), fewest, MOST_FILES));
        }
    }

    private static List<String> columns(ExportRequest request, Manifest version) {
        List<String> all = Stream.concat(
                        Stream.of(OutputField.SAMPLE_INDEX),
                        version.columns().stream().map(OutputField::name))
                .distinct()
                .toList();
        return request.columns() == null
                ? all.stream().filter(name -> !LEFT_OUT.contains(name)).toList()
                : request.columns().stream()
                        .distinct()
                        .map(name -> SampleSet.requireColumn(name, all))
                        .toList();
    }

    /** Writes a whole export into an empty folder. After a failure the caller deletes the folder. */
    public void export(ExportRequest request, Manifest version, Path folder, Progress progress) {
        Division division = divide(request, version, progress);
        export(request, version, division, 0, division.parts(), folder, progress);
    }

    /**
     * Checks a request, and decides what all its parts must agree on. Each file of samples is a part; series and
     * LeRobot folders are always one part.
     */
    public Division divide(ExportRequest request, Manifest version, Progress progress) {
        check(request, version);
        if (ExportFormat.of(request) == ExportFormat.LEROBOT || request.series() != null) {
            return new Division(1, Set.of());
        }
        if (request.columns() == null
                && version.columns().stream().anyMatch(field -> field.name().equals("source"))) {
            progress.warn(
                    "COLUMN_LEFT_OUT",
                    "Column 'source' is left out, as GluonTS keeps that name for itself. List it in columns to write it.");
        }
        int parts = (int) (Math.max(0, version.numSamples() - 1) / request.rowsInAFile() + 1);
        if (!request.flattens()) {
            return new Division(parts, Set.of());
        }
        List<String> names = columns(request, version);
        Function<Set<String>, RowStream> read =
                wanted -> versions.apply(version).inOrder(wanted, columnCache, frames);
        try (RowStream rows = read.apply(Set.copyOf(names))) {
            List<Column> written = rows.columns().stream()
                    .filter(column -> names.contains(column.name()))
                    .toList();
            return new Division(parts, FileLayout.tensors(written, read, progress));
        }
    }

    /**
     * Writes the parts from {@code first} to {@code end}, exclusive. A part's file is the same whichever call writes
     * it.
     */
    public void export(
            ExportRequest request,
            Manifest version,
            Division division,
            int first,
            int end,
            Path folder,
            Progress progress) {
        Samples samples = versions.apply(version);
        Map<String, String> metadata = metadata(request, version);
        NumberedFiles files = new NumberedFiles(request, metadata, folder, progress);
        try {
            if (ExportFormat.of(request) == ExportFormat.LEROBOT) {
                leRobot(request, version, null, progress).write(folder.resolve(request.fileName()), metadata);
            } else if (request.series() != null) {
                Series series = new Series(request, version, samples, columnCache, progress);
                metadata.putAll(series.metadata());
                List<String> names = series.columns().stream().map(Column::name).toList();
                Set<String> flat = series.columns().stream()
                        .filter(column -> request.flattens() && Grid.mayHold(column))
                        .map(Column::name)
                        .collect(Collectors.toSet());
                files.write(series, 0, series.count(), new FileLayout(series.columns(), names, flat));
            } else {
                List<String> names = columns(request, version);
                long start = first * request.rowsInAFile();
                long stop = end == division.parts() ? version.numSamples() : end * request.rowsInAFile();
                try (RowStream rows = samples.inOrder(Set.copyOf(names), columnCache, frames, start)) {
                    files.write(
                            rows,
                            start,
                            stop,
                            new FileLayout(rows.columns(), names, division.flat()).startingAt(start));
                }
            }
        } catch (IOException e) {
            throw WindrowException.from(e, "exporting");
        }
    }

    /** Divides a LeRobot export by episode, which {@link #divide} does not. Empty for any other format. */
    public Optional<LeRobotParts> byEpisode(ExportRequest request, Manifest version) {
        check(request, version);
        if (ExportFormat.of(request) != ExportFormat.LEROBOT) {
            return Optional.empty();
        }
        return Optional.of(new LeRobotParts(
                request,
                metadata(request, version),
                versions.apply(version).groups().rows(),
                (tasks, progress) -> leRobot(request, version, tasks, progress)));
    }

    private static Map<String, String> metadata(ExportRequest request, Manifest version) {
        Map<String, String> metadata = new TreeMap<>(request.givenMetadata());
        metadata.put(FINGERPRINT, version.fingerprint());
        return metadata;
    }

    private LeRobotExport leRobot(
            ExportRequest request, Manifest version, @Nullable List<String> tasks, Progress progress) {
        Samples samples = versions.apply(version);
        warnOfStaleRows(version, progress);
        if (!samples.transforms().path("steps").isEmpty()) {
            progress.warn(
                    "TRANSFORMS_LEFT_OUT",
                    "A LeRobot folder holds the stored values, without the version's transforms. Let its trainer do those steps, or train on the version itself.");
        }
        return new LeRobotExport(request, samples, columnCache, statistics, frames, tasks, progress);
    }

    /** A LeRobot episode has no holes, so it keeps the rows that the version's samples avoid. */
    private static void warnOfStaleRows(Manifest version, Progress progress) {
        SpecRecords.orEmpty(version.learnt().alignment()).forEach((column, fit) -> {
            if (fit.stale() > 0) {
                progress.warn(
                        "STALE_ROWS",
                        "Column '%s' is stale in %s, which the export has too. Exclude or trim those episodes to leave them out."
                                .formatted(column, Wording.count(fit.stale(), "row")));
            }
        });
    }
}
