package io.windrow.engine.export;

import io.windrow.engine.formats.lerobot.folder.Episode;
import io.windrow.engine.media.FrameRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** LeRobot's layout v2.1, which GR00T reads: each episode has a data file and videos of its own. */
final class FilesPerEpisode implements FolderLayout {
    static final String NAME = "v2.1";

    private final Path root;
    private final DataFiles dataFiles;
    private @Nullable RowFile data;

    FilesPerEpisode(Path root, DataFiles dataFiles) throws IOException {
        this.root = root;
        this.dataFiles = dataFiles;
        Files.createDirectories(root.resolve("meta"));
        for (String list : List.of("episodes", "episodes_stats", "tasks")) {
            Files.createFile(list(list));
        }
    }

    private Path list(String name) {
        return root.resolve("meta").resolve(name + ".jsonl");
    }

    /** GR00T opens the lists in the machine's own encoding, so they hold ASCII alone. */
    private void append(String list, JsonNode line) throws IOException {
        String text = JsonMapper.shared()
                .writer()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsString(line);
        Files.writeString(list(list), text + "\n", StandardOpenOption.APPEND);
    }

    private Path chunk(String folder, int episode) {
        return root.resolve(folder).resolve(String.format(Locale.ROOT, "chunk-%03d", episode / FILES_PER_CHUNK));
    }

    private static String fileName(int episode, String extension) {
        return String.format(Locale.ROOT, "episode_%06d%s", episode, extension);
    }

    @Override
    public RowFile rowsOf(int episode) throws IOException {
        data = dataFiles.open(chunk("data", episode).resolve(fileName(episode, ".parquet")));
        return data;
    }

    @Override
    public void addVideo(int episode, CameraFiles camera, List<FrameRequest> pictures) throws IOException {
        camera.writeAlone(
                pictures, chunk("videos", episode).resolve(camera.name()).resolve(fileName(episode, ".mp4")));
    }

    @Override
    public void endEpisode(Episode episode) throws IOException {
        Objects.requireNonNull(data).finish();
        close();
        ObjectNode line = JsonNodeFactory.instance.objectNode().put("episode_index", episode.number());
        append("episodes_stats", line.deepCopy().set("stats", episode.statistics()));
        episode.tasks().forEach(line.putArray("tasks")::add);
        append("episodes", line.put("length", episode.length()));
    }

    @Override
    public void finish() {}

    @Override
    public void writeTasks(Map<String, Long> tasks) throws IOException {
        for (Map.Entry<String, Long> task : tasks.entrySet()) {
            append(
                    "tasks",
                    JsonNodeFactory.instance
                            .objectNode()
                            .put("task_index", task.getValue())
                            .put(LeRobotExport.TASK, task.getKey()));
        }
    }

    @Override
    public ObjectNode description(int episodes, int videoCameras) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("codebase_version", NAME)
                .put("total_videos", (long) episodes * videoCameras)
                .put("total_chunks", (episodes + FILES_PER_CHUNK - 1) / FILES_PER_CHUNK)
                .put("data_path", "data/chunk-{episode_chunk:03d}/episode_{episode_index:06d}.parquet")
                .put(
                        "video_path",
                        videoCameras == 0
                                ? null
                                : "videos/chunk-{episode_chunk:03d}/{video_key}/episode_{episode_index:06d}.mp4");
    }

    @Override
    public void close() throws IOException {
        if (data != null) {
            data.close();
            data = null;
        }
    }
}
