package io.windrow.engine.formats.lerobot;

import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.NumberedFrames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A sound LeRobot dataset in memory, which a test bends before writing it. Row n, counted over all
 * episodes, has the action [n, n + 0.5] and a frame that shows n.
 */
final class Draft {
    static final String CAMERA = "observation.images.top";
    static final FrameSize SIZE = new FrameSize(32, 32);

    final Map<String, Object> info = new LinkedHashMap<>();
    final Map<String, Object> features = new LinkedHashMap<>();
    final List<Map<String, Object>> rows = new ArrayList<>();
    final List<Map<String, Object>> episodes = new ArrayList<>();
    final List<Map<String, Object>> tasks = new ArrayList<>();
    final Path root;

    private final boolean sharesFiles;
    private final int[] lengths;

    Draft(Path root, String version, int... lengths) throws IOException {
        this.root = root;
        this.sharesFiles = version.equals("v3.0");
        this.lengths = lengths;
        info.putAll(Map.of("codebase_version", version, "fps", 10, "robot_type", "arm", "features", features));
        features.put("action", Map.of("dtype", "float32", "shape", List.of(2), "names", List.of("x", "y")));
        features.put(CAMERA, Map.of("dtype", "video", "shape", List.of(32, 32, 3)));
        tasks.add(new HashMap<>(Map.of("task_index", 1, "task", "close")));
        tasks.add(new HashMap<>(Map.of("task_index", 0, "task", "open")));
        for (int episode = 0; episode < lengths.length; episode++) {
            addEpisode(episode);
        }
        record(CAMERA);
    }

    /** Writes a camera's sound videos. */
    void record(String camera) throws IOException {
        if (sharesFiles) {
            NumberedFrames.video(video(camera, 0), SIZE, 10, 0, rows.size());
            return;
        }
        int first = 0;
        for (int episode = 0; episode < lengths.length; episode++) {
            NumberedFrames.video(video(camera, episode), SIZE, 10, first, lengths[episode]);
            first += lengths[episode];
        }
    }

    Path video(String camera, int file) throws IOException {
        Path path = root.resolve(
                sharesFiles
                        ? "videos/%s/chunk-000/file-%03d.mp4".formatted(camera, file)
                        : "videos/chunk-000/%s/episode_%06d.mp4".formatted(camera, file));
        Files.createDirectories(path.getParent());
        return path;
    }

    Path data(int file) {
        return root.resolve(
                sharesFiles
                        ? "data/chunk-000/file-%03d.parquet".formatted(file)
                        : "data/chunk-000/episode_%06d.parquet".formatted(file));
    }

    /** Sets a field of the camera in a v3.0 episode's row. */
    void clip(int episode, String field, Object value) {
        episodes.get(episode).put("videos/" + CAMERA + "/" + field, value);
    }

    Path write() throws IOException {
        RowFiles.write(root.resolve("meta/info.json"), List.of(info));
        RowFiles.write(root.resolve(sharesFiles ? "meta/tasks.parquet" : "meta/tasks.jsonl"), tasks);
        RowFiles.write(
                root.resolve(sharesFiles ? "meta/episodes/chunk-000/file-000.parquet" : "meta/episodes.jsonl"),
                episodes);
        if (sharesFiles) {
            RowFiles.write(data(0), rows);
            return root;
        }
        int first = 0;
        for (int episode = 0; episode < lengths.length; episode++) {
            RowFiles.write(data(episode), rows.subList(first, first + lengths[episode]));
            first += lengths[episode];
        }
        return root;
    }

    private void addEpisode(int episode) {
        int first = rows.size();
        for (int frame = 0; frame < lengths[episode]; frame++) {
            Map<String, Object> row = new LinkedHashMap<>();
            row.put("action", List.of((float) rows.size(), rows.size() + 0.5f));
            row.put("timestamp", frame / 10f);
            row.put("frame_index", frame);
            row.put("episode_index", episode);
            row.put("index", rows.size());
            row.put("task_index", episode % 2);
            rows.add(row);
        }
        episodes.add(new LinkedHashMap<>(Map.of("episode_index", episode, "length", lengths[episode])));
        if (sharesFiles) {
            episodes.get(episode).putAll(Map.of("data/chunk_index", 0, "data/file_index", 0));
            clip(episode, "chunk_index", 0);
            clip(episode, "file_index", 0);
            clip(episode, "from_timestamp", first / 10.0);
            clip(episode, "to_timestamp", rows.size() / 10.0);
        }
    }
}
