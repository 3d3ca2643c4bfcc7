package io.windrow.engine.export;

import io.windrow.engine.formats.lerobot.folder.Episode;
import io.windrow.engine.media.FrameRequest;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** LeRobot's layout v3.0, in which many episodes share a data file and a video. */
final class SharedFiles implements FolderLayout {
    static final String NAME = "v3.0";
    private static final int DATA_FILE_MEGABYTES = 100;

    /** LeRobot reads the tasks with pandas, and wants their texts as the index. */
    private static final String TASKS_AS_INDEX = """
            {"index_columns": ["task"], "column_indexes": [], "columns": [
            {"name": "task_index", "field_name": "task_index", "pandas_type": "int64", "numpy_type": "int64", "metadata": null},
            {"name": "task", "field_name": "task", "pandas_type": "unicode", "numpy_type": "object", "metadata": null}]}""";

    private final Path root;
    private final ExportRequest request;
    private final DataFiles dataFiles;
    private final EpisodeRange range;
    private final List<Column> columns;
    private @Nullable RowFile episodes;
    private final List<CameraFiles.Place> videos = new ArrayList<>();
    private @Nullable RowFile data;
    private long dataNumber = -1;

    /** {@code statistics} are the columns that an episode's statistics take in the list of episodes. */
    SharedFiles(
            Path root,
            ExportRequest request,
            EpisodeRange range,
            DataFiles dataFiles,
            Set<String> videoCameras,
            List<Column> statistics) {
        this.range = range;
        this.root = root;
        this.request = request;
        this.dataFiles = dataFiles;
        this.columns = new ArrayList<>(List.of(Column.of("tasks", DataTypes.ARRAY(DataTypes.STRING()))));
        Stream.of(
                        "episode_index",
                        "length",
                        "dataset_from_index",
                        "dataset_to_index",
                        "data/chunk_index",
                        "data/file_index",
                        "meta/episodes/chunk_index",
                        "meta/episodes/file_index")
                .forEach(name -> columns.add(Column.of(name, DataTypes.BIGINT())));
        for (String camera : videoCameras) {
            Stream.of("chunk_index", "file_index")
                    .forEach(name -> columns.add(Column.of("videos/" + camera + "/" + name, DataTypes.BIGINT())));
            Stream.of("from_timestamp", "to_timestamp")
                    .forEach(name -> columns.add(Column.of("videos/" + camera + "/" + name, DataTypes.DOUBLE())));
        }
        columns.addAll(statistics);
    }

    private RowFile episodes() throws IOException {
        if (episodes == null) {
            episodes = new RowFile(
                    root.resolve("meta/episodes").resolve(numbered(0, ".parquet")), request, columns, Map.of());
        }
        return episodes;
    }

    private String numbered(long file, String extension) {
        return String.format(
                Locale.ROOT, "chunk-%03d/file-%03d%s", range.chunkOf(file), file % FILES_PER_CHUNK, extension);
    }

    @Override
    public RowFile rowsOf(int episode) throws IOException {
        if (data != null && data.bytes() >= DATA_FILE_MEGABYTES << 20) {
            endDataFile();
        }
        if (data == null) {
            data = dataFiles.open(root.resolve("data").resolve(numbered(++dataNumber, ".parquet")));
        }
        return data;
    }

    private void endDataFile() throws IOException {
        try (RowFile file = Objects.requireNonNull(data)) {
            data = null;
            file.finish();
        }
    }

    @Override
    public void addVideo(int episode, CameraFiles camera, List<FrameRequest> pictures) throws IOException {
        videos.add(camera.append(
                pictures, file -> root.resolve("videos").resolve(camera.name()).resolve(numbered(file, ".mp4"))));
    }

    @Override
    public void endEpisode(Episode episode) throws IOException {
        List<Object> values = new ArrayList<>(List.of(
                new GenericArray(episode.tasks().stream().map(Texts::stored).toArray()),
                (long) episode.number(),
                (long) episode.length(),
                episode.start(),
                episode.start() + episode.length(),
                range.chunkOf(dataNumber),
                dataNumber % FILES_PER_CHUNK,
                range.chunkOf(0),
                0L));
        videos.forEach(video -> values.addAll(
                List.of(range.chunkOf(video.file()), video.file() % FILES_PER_CHUNK, video.from(), video.to())));
        videos.clear();
        episode.statistics().forEach(feature -> feature.forEach(measure -> values.add(stored(measure))));
        episodes().write(GenericRow.of(values.toArray()));
    }

    private static Object stored(JsonNode measure) {
        return measure.isArray()
                ? new GenericArray(
                        measure.valueStream().map(SharedFiles::stored).toArray())
                : measure.numberValue();
    }

    @Override
    public void finish() throws IOException {
        if (data == null) {
            // A folder without episodes still has a data file.
            var unused = rowsOf(0);
        }
        endDataFile();
        episodes().finish();
    }

    @Override
    public void writeTasks(Map<String, Long> tasks) throws IOException {
        List<Column> taskColumns =
                List.of(Column.of("task_index", DataTypes.BIGINT()), Column.of(LeRobotExport.TASK, DataTypes.STRING()));
        try (RowFile file = new RowFile(
                root.resolve("meta/tasks.parquet"), request, taskColumns, Map.of("pandas", TASKS_AS_INDEX))) {
            for (Map.Entry<String, Long> task : tasks.entrySet()) {
                file.write(GenericRow.of(task.getValue(), Texts.stored(task.getKey())));
            }
            file.finish();
        }
    }

    @Override
    public ObjectNode description(int episodes, int videoCameras) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("codebase_version", NAME)
                .put("data_files_size_in_mb", DATA_FILE_MEGABYTES)
                .put("video_files_size_in_mb", CameraFiles.FILE_MEGABYTES)
                .put("data_path", "data/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet")
                .put(
                        "video_path",
                        videoCameras == 0
                                ? null
                                : "videos/{video_key}/chunk-{chunk_index:03d}/file-{file_index:03d}.mp4");
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(data, episodes);
    }
}
