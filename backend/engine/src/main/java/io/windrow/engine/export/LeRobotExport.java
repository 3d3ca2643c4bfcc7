package io.windrow.engine.export;

import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.batch.Slots;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.Rows;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.Group;
import io.windrow.engine.kind.RowIndex;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameRequest;
import io.windrow.engine.stats.Statistics;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Wording;
import io.windrow.engine.version.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Writes a windows version's groups as the episodes of a LeRobot folder. Episodes, frames and tasks are numbered anew. */
final class LeRobotExport {

    static final List<String> COUNTERS = List.of("frame_index", "episode_index", "index", "task_index");
    static final String TIMESTAMP = "timestamp";
    static final String TASK = "task";
    private static final int ROWS_AT_ONCE = 64;

    private final ExportRequest request;
    private final Samples samples;
    private final ColumnCache columnCache;
    private final Statistics columnStatistics;
    private final FrameReader frames;
    private final Progress progress;
    private final RowIndex index;
    private final double fps;
    private final long totalFrames;
    private final List<RobotFeature> features = new ArrayList<>();
    private final ExportedTasks tasks;
    private final List<Group> episodes;
    private final Map<String, CameraFiles> cameras = new LinkedHashMap<>();
    private final Declarations declarations;
    private final boolean timestampIsDouble;

    LeRobotExport(
            ExportRequest request,
            Samples samples,
            ColumnCache columnCache,
            Statistics columnStatistics,
            FrameReader frames,
            @Nullable List<String> knownTasks,
            Progress progress) {
        this.request = request;
        this.samples = samples;
        this.columnCache = columnCache;
        this.columnStatistics = columnStatistics;
        this.frames = frames;
        this.progress = progress;
        this.index = samples.rowIndex();
        this.fps = fps(request, samples);
        this.totalFrames = samples.rows(List.of()).rows();
        this.declarations = new Declarations(samples.robot(), fps);
        this.timestampIsDouble = declarations.timestampIsDouble();
        for (OutputColumn column : samples.rows(null).plan(0, 0)) {
            String name = column.name();
            if (!COUNTERS.contains(name)
                    && !name.equals(TIMESTAMP)
                    && !name.equals(TASK)
                    && (request.columns() == null || request.columns().contains(name))) {
                RobotFeature.of(((OutputColumn.Stored) column).read(), request.hasFilesPerEpisode())
                        .ifPresentOrElse(
                                features::add,
                                () -> progress.warn(
                                        "COLUMN_LEFT_OUT",
                                        "Column '%s' is left out: LeRobot takes text, cameras and numbers of a fixed shape, under names without '/'."
                                                .formatted(name)));
            }
        }
        features.stream()
                .filter(feature ->
                        request.hasFilesPerEpisode() && feature.read().column().isCamera() && !feature.isVideo())
                .forEach(camera -> progress.warn(
                        "CAMERA_NOT_VIDEO",
                        "Camera '%s' is stored as images, which GR00T does not read. A video needs colour, and an even height and width of 16 or more, which resize can give."
                                .formatted(camera.name())));
        this.tasks = new ExportedTasks(request, samples, features, knownTasks, columnCache, progress);
        this.episodes = Group.list(samples.groups(), columnCache);
        features.stream()
                .filter(RobotFeature::isVideo)
                .forEach(camera -> cameras.put(camera.name(), new CameraFiles(camera.read(), fps, frames, progress)));
    }

    static double fps(ExportRequest request, Samples samples) {
        String given = request.givenMetadata().get("fps");
        double fps = given == null
                ? samples.robot().path("fps").asDouble(0)
                : given.matches("\\d{1,5}(\\.\\d+)?") ? Double.parseDouble(given) : 0;
        if (fps <= 0) {
            throw ExportRequest.invalid(
                    "metadata.fps",
                    "is %s. Give the frames per second as text, such as \"30\"."
                            .formatted(
                                    given == null
                                            ? "missing, and the table has no rate"
                                            : "'" + Wording.brief(given) + "'"));
        }
        return fps;
    }

    /** Writes the whole folder. */
    void write(Path root, Map<String, String> metadata) throws IOException {
        try (LeRobotStatistics statistics = statistics(totalFrames);
                FolderLayout layout = layout(root, metadata, EpisodeRange.ALL, statistics)) {
            writeEpisodes(EpisodeRange.ALL, layout, statistics, statistics::addToWhole);
            describe(root, layout, statistics);
        }
    }

    /** Writes the files of some episodes, and says how each camera was encoded. */
    Map<String, LeRobotParts.Encoding> writePart(Path root, Map<String, String> metadata, EpisodeRange range)
            throws IOException {
        // One row is enough to learn which columns have statistics.
        try (LeRobotStatistics statistics = statistics(Math.min(1, totalFrames));
                FolderLayout layout = layout(root, metadata, range, statistics)) {
            writeEpisodes(range, layout, statistics, row -> {});
        }
        return cameras.values().stream().collect(Collectors.toMap(CameraFiles::name, CameraFiles::encoding));
    }

    /** Writes what {@link #writePart} leaves out, given what each part returned. */
    void describeParts(Path root, List<Map<String, LeRobotParts.Encoding>> parts) throws IOException {
        parts.forEach(part -> cameras.forEach((name, camera) -> camera.include(part.get(name))));
        try (LeRobotStatistics statistics = statistics(totalFrames);
                FolderLayout layout = layout(root, Map.of(), EpisodeRange.ALL, statistics)) {
            for (int episode = 0; episode < episodes.size(); episode++) {
                forEachRow(episode, feature -> !feature.read().column().isCamera(), statistics::addToWhole);
            }
            describe(root, layout, statistics);
        }
    }

    /** The tasks' texts, in the order of the numbers that writing all episodes would give them. */
    List<String> numberAllTasks() throws IOException {
        for (int episode = 0; episode < episodes.size(); episode++) {
            forEachRow(episode, tasks::renumbers, row -> {});
        }
        return List.copyOf(tasks.numbers().keySet());
    }

    private LeRobotStatistics statistics(long rows) {
        return new LeRobotStatistics(columnStatistics, samples, features, dataColumns(), tasks, rows, progress);
    }

    private FolderLayout layout(
            Path root, Map<String, String> metadata, EpisodeRange range, LeRobotStatistics statistics)
            throws IOException {
        FolderLayout.DataFiles dataFiles = file -> new RowFile(file, request, dataColumns(), metadata);
        return request.hasFilesPerEpisode()
                ? new FilesPerEpisode(root, dataFiles)
                : new SharedFiles(root, request, range, dataFiles, cameras.keySet(), statistics.episodeColumns());
    }

    private void describe(Path root, FolderLayout layout, LeRobotStatistics statistics) throws IOException {
        layout.writeTasks(tasks.numbers());
        LeRobotMeta meta = new LeRobotMeta(root.resolve("meta"), request, features, declarations);
        meta.writeStatistics(statistics.ofAll());
        meta.writeModality(samples.robot(), tasks);
        meta.writeInfo(
                layout,
                samples.robot(),
                cameras,
                episodes.size(),
                totalFrames,
                tasks.numbers().size());
    }

    private List<RobotFeature> inDataFiles() {
        return features.stream().filter(feature -> !feature.isVideo()).toList();
    }

    private List<Column> dataColumns() {
        List<Column> columns =
                new ArrayList<>(inDataFiles().stream().map(RobotFeature::stored).toList());
        columns.add(Column.of(TIMESTAMP, timestampIsDouble ? DataTypes.DOUBLE() : DataTypes.FLOAT()));
        COUNTERS.forEach(name -> columns.add(Column.of(name, DataTypes.BIGINT())));
        return columns;
    }

    private void writeEpisodes(
            EpisodeRange range, FolderLayout layout, LeRobotStatistics statistics, IOConsumer<GenericRow> also)
            throws IOException {
        try {
            for (int number = range.first(episodes.size()); number < range.end(episodes.size()); number++) {
                RowFile data = layout.rowsOf(number);
                long start = index.firstRow(number);
                int length = Math.toIntExact(episodes.get(number).rows());
                statistics.startEpisode(length);
                Set<String> ownTasks = forEachRow(number, feature -> true, row -> {
                    data.write(row);
                    statistics.addToEpisode(row);
                    also.accept(row);
                });
                for (CameraFiles camera : cameras.values()) {
                    layout.addVideo(number, camera, pictures(camera.name(), episodes.get(number), start));
                }
                layout.endEpisode(new FolderLayout.Episode(
                        number, ownTasks, start, length, statistics.endEpisode(start, length)));
            }
            layout.finish();
            cameras.values().forEach(CameraFiles::finish);
        } finally {
            cameras.values().forEach(CameraFiles::close);
        }
    }

    /** Makes an episode's rows of the data files, with nulls for the features not wanted. Returns the episode's tasks. */
    private Set<String> forEachRow(int number, Predicate<RobotFeature> wanted, IOConsumer<GenericRow> use)
            throws IOException {
        long start = index.firstRow(number);
        int length = Math.toIntExact(episodes.get(number).rows());
        Set<String> ownTasks = new LinkedHashSet<>();
        DoubleUnaryOperator clock = languageClock(start, length);
        for (int first = 0; first < length; first += ROWS_AT_ONCE) {
            progress.checkCancelled();
            progress.report(start + first, totalFrames, "frames");
            long from = start + first;
            int count = Math.min(ROWS_AT_ONCE, length - first);
            ExportedTasks.Rows rowTasks = tasks.new Rows(from, count);
            List<IntFunction<@Nullable Object>> values = inDataFiles().stream()
                    .<IntFunction<@Nullable Object>>map(feature -> wanted.test(feature)
                            ? values(feature, slots(feature.name(), from, count), rowTasks, clock)
                            : slot -> null)
                    .toList();
            for (int row = 0; row < count; row++) {
                String task = rowTasks.task(row);
                ownTasks.add(task);
                int slot = row;
                long frame = (long) first + row;
                GenericRow written = GenericRow.of(Stream.concat(
                                values.stream().map(column -> column.apply(slot)),
                                Stream.of(timestamp(frame), frame, (long) number, start + frame, tasks.numberOf(task)))
                        .toArray());
                use.accept(written);
            }
        }
        return ownTasks;
    }

    private IntFunction<@Nullable Object> values(
            RobotFeature feature, Slots slots, ExportedTasks.Rows rowTasks, DoubleUnaryOperator clock) {
        IntFunction<@Nullable Object> values = feature.values(slots, frames);
        Column column = feature.stored();
        if (tasks.renumbers(feature)) {
            return slot -> rowTasks.renumber(slot, values.apply(slot), column);
        }
        return feature.isLanguage()
                ? slot ->
                        LanguageColumn.retime(values.apply(slot), feature.read().column(), clock)
                : values;
    }

    private Number timestamp(long frame) {
        double seconds = (double) frame / fps;
        if (timestampIsDouble) {
            return seconds;
        }
        return (float) seconds;
    }

    /** Converts the table's times in an episode to the export's, which start at 0 and have an even rate. */
    private DoubleUnaryOperator languageClock(long start, int length) {
        if (features.stream().noneMatch(RobotFeature::isLanguage)
                || index.tableColumns().stream()
                        .noneMatch(column -> column.name().equals(TIMESTAMP))) {
            return DoubleUnaryOperator.identity();
        }
        Slots times = Slots.of(index.anyColumn(TIMESTAMP), start, length, columnCache);
        double[] recorded = IntStream.range(0, length)
                .mapToDouble(row -> times.object(row) instanceof Number seconds ? seconds.doubleValue() : Double.NaN)
                .toArray();
        return LanguageColumn.clock(recorded, frame -> timestamp(frame).doubleValue());
    }

    private List<FrameRequest> pictures(String camera, Group episode, long start) {
        Slots slots = slots(camera, start, (int) episode.rows());
        return IntStream.range(0, slots.count())
                .mapToObj(slot -> Optional.ofNullable(slots.frame(slot))
                        .orElseThrow(() -> new WindrowException(
                                ErrorCode.INVALID_DATA,
                                "Camera '%s' has no picture for frame %d of episode %s. Exclude the episode, or leave the camera out with columns."
                                        .formatted(camera, episode.orderAt(slot), episode.key()))))
                .toList();
    }

    private Slots slots(String column, long first, int count) {
        return Slots.of(samples.rows(List.of(column)), first, count, columnCache);
    }
}
