package io.windrow.engine.export;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.batch.Slots;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.Group;
import io.windrow.engine.kind.RowIndex;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameRequest;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.Wording;
import io.windrow.engine.version.Engine;
import io.windrow.engine.version.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Writes a windows version's groups as the episodes of a LeRobot v3.0 folder. Episodes, frames and tasks are numbered anew. */
final class LeRobotExport {
    static final int FILES_PER_CHUNK = 1000;
    static final int DATA_FILE_MEGABYTES = 100;
    static final List<String> COUNTERS = List.of("frame_index", "episode_index", "index", "task_index");
    static final String TIMESTAMP = "timestamp";
    static final String TASK = "task";
    private static final int ROWS_AT_ONCE = 64;

    private final ExportRequest request;
    private final Samples samples;
    private final Engine engine;
    private final FrameReader frames;
    private final Progress progress;
    private final RowIndex index;
    private final double fps;
    private final long totalFrames;
    private final List<RobotFeature> features = new ArrayList<>();
    private final Map<String, Long> tasks = new LinkedHashMap<>();
    private final Map<String, CameraFiles> cameras = new LinkedHashMap<>();
    private final @Nullable BatchSource taskTexts;

    LeRobotExport(ExportRequest request, Samples samples, Engine engine, FrameReader frames, Progress progress) {
        this.request = request;
        this.samples = samples;
        this.engine = engine;
        this.frames = frames;
        this.progress = progress;
        this.index = samples.rowIndex();
        this.fps = fps(request, samples);
        this.totalFrames = samples.rows(List.of()).rows();
        boolean hasTasks = index.tableColumns().stream()
                .anyMatch(column -> column.name().equals(TASK) && Types.isText(column.type()));
        this.taskTexts = hasTasks ? index.anyColumn(TASK) : null;
        if (!hasTasks && !request.givenMetadata().containsKey(TASK)) {
            progress.warn(
                    "NO_TASK",
                    "The table has no text column 'task', so every episode gets an empty one. Set metadata.task to give another.");
        }
        for (OutputColumn column : samples.rows(null).plan(0, 0)) {
            String name = column.name();
            if (!COUNTERS.contains(name)
                    && !name.equals(TIMESTAMP)
                    && !name.equals(TASK)
                    && (request.columns() == null || request.columns().contains(name))) {
                RobotFeature.of(((OutputColumn.Stored) column).read())
                        .ifPresentOrElse(
                                features::add,
                                () -> progress.warn(
                                        "COLUMN_LEFT_OUT",
                                        "Column '%s' is left out: LeRobot takes text, cameras and numbers of a fixed shape, under names without '/'."
                                                .formatted(name)));
            }
        }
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

    static String numbered(int file, String extension) {
        return String.format(
                Locale.ROOT, "chunk-%03d/file-%03d%s", file / FILES_PER_CHUNK, file % FILES_PER_CHUNK, extension);
    }

    void write(Path root, Map<String, String> metadata) throws IOException {
        List<Group> episodes = Group.list(samples.groups(), engine.columns());
        features.stream()
                .filter(RobotFeature::isVideo)
                .forEach(camera ->
                        cameras.put(camera.name(), new CameraFiles(camera.read(), root, fps, frames, progress)));
        LeRobotMeta meta = new LeRobotMeta(root.resolve("meta"), request, features, fps);
        try (RowFile list = meta.episodeList()) {
            int episode = 0;
            int number = 0;
            do {
                try (RowFile data = new RowFile(
                        root.resolve("data").resolve(numbered(number, ".parquet")), request, dataColumns(), metadata)) {
                    for (; episode < episodes.size() && data.bytes() < DATA_FILE_MEGABYTES << 20; episode++) {
                        list.write(writeEpisode(episode, episodes.get(episode), data, number));
                    }
                    data.finish();
                }
                number++;
            } while (episode < episodes.size());
            list.finish();
            cameras.values().forEach(CameraFiles::finish);
        } finally {
            cameras.values().forEach(CameraFiles::close);
        }
        List<String> names = features.stream().map(RobotFeature::name).toList();
        meta.writeTasks(tasks);
        meta.writeStatistics(engine.statistics().of(some -> samples.rows(some == null ? names : some), progress));
        meta.writeInfo(samples.robot(), cameras, episodes.size(), totalFrames, tasks.size());
    }

    private List<RobotFeature> inDataFiles() {
        return features.stream().filter(feature -> !feature.isVideo()).toList();
    }

    private List<Column> dataColumns() {
        List<Column> columns =
                new ArrayList<>(inDataFiles().stream().map(RobotFeature::stored).toList());
        columns.add(Column.of(TIMESTAMP, DataTypes.FLOAT()));
        COUNTERS.forEach(name -> columns.add(Column.of(name, DataTypes.BIGINT())));
        return columns;
    }

    /** Gives its row of the episode list. */
    private GenericRow writeEpisode(int number, Group episode, RowFile data, int dataFile) throws IOException {
        long start = index.firstRow(number);
        int length = Math.toIntExact(episode.rows());
        Set<String> ownTasks = new LinkedHashSet<>();
        for (int first = 0; first < length; first += ROWS_AT_ONCE) {
            progress.checkCancelled();
            progress.report(start + first, totalFrames, "frames");
            long from = start + first;
            int count = Math.min(ROWS_AT_ONCE, length - first);
            List<IntFunction<@Nullable Object>> values = inDataFiles().stream()
                    .map(feature -> feature.values(slots(feature.name(), from, count), frames))
                    .toList();
            Slots texts = taskTexts == null ? null : Slots.of(taskTexts, from, count, engine.columns());
            for (int row = 0; row < count; row++) {
                String task = Objects.toString(
                        texts == null ? null : texts.object(row),
                        request.givenMetadata().getOrDefault(TASK, ""));
                ownTasks.add(task);
                tasks.putIfAbsent(task, (long) tasks.size());
                int slot = row;
                long frame = (long) first + row;
                data.write(GenericRow.of(Stream.concat(
                                values.stream().map(column -> column.apply(slot)),
                                Stream.of(
                                        (float) ((double) frame / fps),
                                        frame,
                                        (long) number,
                                        start + frame,
                                        tasks.get(task)))
                        .toArray()));
            }
        }
        List<CameraFiles.Place> videos = new ArrayList<>();
        for (Map.Entry<String, CameraFiles> camera : cameras.entrySet()) {
            videos.add(camera.getValue().add(pictures(camera.getKey(), episode, start)));
        }
        return LeRobotMeta.episodeRow(number, ownTasks, start, length, dataFile, videos);
    }

    private List<FrameRequest> pictures(String camera, Group episode, long start) {
        Slots slots = slots(camera, start, (int) episode.rows());
        return IntStream.range(0, slots.count())
                .mapToObj(slot -> Optional.ofNullable(slots.frame(slot))
                        .orElseThrow(() -> new WindrowException(
                                ErrorCode.INVALID_DATA,
                                "Camera '%s' has no picture for frame %d of episode %s. Exclude the episode, or leave the camera out with columns."
                                        .formatted(camera, episode.first() + slot, episode.key()))))
                .toList();
    }

    private Slots slots(String column, long first, int count) {
        return Slots.of(samples.rows(List.of(column)), first, count, engine.columns());
    }
}
