package io.windrow.engine.export;

import io.windrow.engine.table.Column;
import io.windrow.engine.value.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataTypes;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The {@code meta} folder of a LeRobot v3.0 export. */
record LeRobotMeta(Path folder, ExportRequest request, List<RobotFeature> features, Declarations declarations) {
    /** LeRobot reads the tasks with pandas, and wants their texts as the index. */
    private static final String TASKS_AS_INDEX = """
            {"index_columns": ["task"], "column_indexes": [], "columns": [
            {"name": "task_index", "field_name": "task_index", "pandas_type": "int64", "numpy_type": "int64", "metadata": null},
            {"name": "task", "field_name": "task", "pandas_type": "unicode", "numpy_type": "object", "metadata": null}]}""";

    RowFile episodeList(List<Column> statistics) throws IOException {
        List<Column> columns = new ArrayList<>(List.of(Column.of("tasks", DataTypes.ARRAY(DataTypes.STRING()))));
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
        features.stream()
                .filter(RobotFeature::isVideo)
                .map(camera -> "videos/" + camera.name())
                .forEach(camera -> columns.addAll(List.of(
                        Column.of(camera + "/chunk_index", DataTypes.BIGINT()),
                                Column.of(camera + "/file_index", DataTypes.BIGINT()),
                        Column.of(camera + "/from_timestamp", DataTypes.DOUBLE()),
                                Column.of(camera + "/to_timestamp", DataTypes.DOUBLE()))));
        columns.addAll(statistics);
        return new RowFile(
                folder.resolve("episodes").resolve(LeRobotExport.numbered(0, ".parquet")), request, columns, Map.of());
    }

    static GenericRow episodeRow(
            long number,
            Set<String> tasks,
            long start,
            long length,
            long dataFile,
            List<CameraFiles.Place> videos,
            List<Object> statistics) {
        long perChunk = LeRobotExport.FILES_PER_CHUNK;
        List<Object> values = new ArrayList<>(List.of(
                new GenericArray(tasks.stream().map(Texts::stored).toArray()),
                number,
                length,
                start,
                start + length,
                dataFile / perChunk,
                dataFile % perChunk,
                0L,
                0L));
        videos.forEach(video ->
                values.addAll(List.of(video.file() / perChunk, video.file() % perChunk, video.from(), video.to())));
        values.addAll(statistics);
        return GenericRow.of(values.toArray());
    }

    void writeTasks(Map<String, Long> tasks) throws IOException {
        List<Column> columns =
                List.of(Column.of("task_index", DataTypes.BIGINT()), Column.of(LeRobotExport.TASK, DataTypes.STRING()));
        try (RowFile file =
                new RowFile(folder.resolve("tasks.parquet"), request, columns, Map.of("pandas", TASKS_AS_INDEX))) {
            for (Map.Entry<String, Long> task : tasks.entrySet()) {
                file.write(GenericRow.of(task.getValue(), Texts.stored(task.getKey())));
            }
            file.finish();
        }
    }

    void writeStatistics(ObjectNode statistics) throws IOException {
        write("stats.json", statistics);
    }

    /**
     * Writes GR00T's {@code modality.json} if the recording had one, without the entries of features that are left out.
     */
    void writeModality(JsonNode robot) throws IOException {
        if (!(robot.path("source").path("modality") instanceof ObjectNode recorded)) {
            return;
        }
        Set<String> written = new HashSet<>(LeRobotExport.COUNTERS);
        written.add(LeRobotExport.TIMESTAMP);
        features.forEach(feature -> written.add(feature.name()));
        ObjectNode modality = recorded.deepCopy();
        modality.forEachEntry((kind, entries) -> {
            if (entries instanceof ObjectNode named) {
                named.properties().removeIf(entry -> {
                    String feature =
                            entry.getValue().path("original_key").asString(defaultFeature(kind, entry.getKey()));
                    return declarations.recorded(feature).isObject() && !written.contains(feature);
                });
            }
        });
        write("modality.json", modality);
    }

    private static String defaultFeature(String kind, String name) {
        return switch (kind) {
            case "state" -> "observation.state";
            case "action" -> "action";
            case "video" -> "observation.images." + name;
            default -> kind + "." + name;
        };
    }

    /** @param robot what the recording said of itself */
    void writeInfo(JsonNode robot, Map<String, CameraFiles> cameras, int episodes, long frames, int tasks)
            throws IOException {
        ObjectNode info = JsonNodeFactory.instance
                .objectNode()
                .put("codebase_version", "v3.0")
                .put(
                        "robot_type",
                        request.givenMetadata()
                                .getOrDefault(
                                        "robot_type",
                                        robot.path("robot_type")
                                                .stringValueOpt()
                                                .orElse(null)))
                .put("total_episodes", episodes)
                .put("total_frames", frames)
                .put("total_tasks", tasks)
                .put("chunks_size", LeRobotExport.FILES_PER_CHUNK)
                .put("data_files_size_in_mb", LeRobotExport.DATA_FILE_MEGABYTES)
                .put("video_files_size_in_mb", CameraFiles.FILE_MEGABYTES)
                .put("data_path", "data/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet")
                .put(
                        "video_path",
                        cameras.isEmpty()
                                ? null
                                : "videos/{video_key}/chunk-{chunk_index:03d}/file-{file_index:03d}.mp4");
        info.set("fps", declarations.rate()).putObject("splits").put("train", "0:" + episodes);
        ObjectNode declared = info.putObject("features");
        for (RobotFeature feature : features) {
            declared.set(
                    feature.name(),
                    feature.read().column().isCamera()
                            ? declarations.camera(feature, cameras.get(feature.name()))
                            : declarations.values(feature.name(), feature.dtype(), feature.shape()));
        }
        declared.set(LeRobotExport.TIMESTAMP, declarations.values(LeRobotExport.TIMESTAMP, "float32", List.of(1)));
        LeRobotExport.COUNTERS.forEach(name -> declared.set(name, declarations.values(name, "int64", List.of(1))));
        robot.path("source").optional("tools").ifPresent(tools -> info.set("tools", tools));
        write("info.json", info);
    }

    private void write(String name, JsonNode json) throws IOException {
        Files.writeString(folder.resolve(name), json.toPrettyString());
    }
}
