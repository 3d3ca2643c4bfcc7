package io.windrow.engine.demo;

import io.windrow.engine.media.FrameSize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import tools.jackson.databind.json.JsonMapper;

/** The demo's files, in LeRobot's v2.1 layout. */
record LeRobotFolder(Path root, FrameSize frameSize) {
    private static final List<String> INDEX_COLUMNS = List.of("frame_index", "episode_index", "index", "task_index");
    private static final MessageType SCHEMA = MessageTypeParser.parseMessageType("""
            message frame {
              required group observation.state (LIST) { repeated group list { required float element; } }
              required group action (LIST) { repeated group list { required float element; } }
              required float timestamp;
              required int64 frame_index;
              required int64 episode_index;
              required int64 index;
              required int64 task_index;
            }""");

    Path video(String camera, int episode) {
        return root.resolve(String.format(Locale.ROOT, "videos/chunk-000/%s/episode_%06d.mp4", camera, episode));
    }

    /** Writes all but the videos. */
    void writeTables(List<Episode> episodes) throws IOException {
        List<String> tasks = Workcell.ITEMS.stream().map(Workcell.Item::task).toList();
        List<Object> summaries = new ArrayList<>();
        long frames = 0;
        for (int number = 0; number < episodes.size(); number++) {
            Episode episode = episodes.get(number);
            int length = episode.steps().size();
            writeFrames(episode, number, frames);
            summaries.add(
                    Map.of("episode_index", number, "tasks", List.of(tasks.get(episode.task())), "length", length));
            frames += length;
        }
        writeLines("episodes.jsonl", summaries);
        writeLines(
                "tasks.jsonl",
                IntStream.range(0, tasks.size())
                        .mapToObj(index -> Map.of("task_index", index, "task", tasks.get(index)))
                        .toList());
        writeLines("info.json", List.of(info(episodes.size(), frames)));
    }

    private void writeFrames(Episode episode, int number, long firstIndex) throws IOException {
        Path file = Files.createDirectories(root.resolve("data/chunk-000"))
                .resolve(String.format(Locale.ROOT, "episode_%06d.parquet", number));
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new PlainParquetConfiguration())
                .withType(SCHEMA)
                .build()) {
            long frame = 0;
            for (Episode.Step step : episode.steps()) {
                Group row = new SimpleGroup(SCHEMA);
                addJoints(row.addGroup(DemoRecording.STATE), Faults.recorded(number, frame, step.state()));
                addJoints(row.addGroup(DemoRecording.ACTION), step.action());
                writer.write(row.append("timestamp", (float) frame / Episode.FPS)
                        .append("frame_index", frame)
                        .append("episode_index", (long) number)
                        .append("index", firstIndex + frame)
                        .append("task_index", (long) episode.task()));
                frame++;
            }
        }
    }

    private static void addJoints(Group list, Joints joints) {
        for (double value : joints.values()) {
            list.addGroup("list").add("element", (float) value);
        }
    }

    private Map<String, Object> info(int episodes, long frames) {
        Map<String, Object> info = new LinkedHashMap<>();
        info.put("codebase_version", "v2.1");
        info.put("robot_type", "windrow_demo_arm");
        info.put("fps", Episode.FPS);
        info.put("total_episodes", episodes);
        info.put("total_frames", frames);
        info.put("total_tasks", Workcell.ITEMS.size());
        info.put("total_videos", 2 * episodes);
        info.put("total_chunks", 1);
        info.put("chunks_size", Math.max(episodes, 1000));
        info.put("splits", Map.of("train", "0:" + episodes));
        info.put("data_path", "data/chunk-{episode_chunk:03d}/episode_{episode_index:06d}.parquet");
        info.put("video_path", "videos/chunk-{episode_chunk:03d}/{video_key}/episode_{episode_index:06d}.mp4");
        info.put("features", features());
        return info;
    }

    private Map<String, Object> features() {
        Map<String, Object> features = new LinkedHashMap<>();
        List<Integer> picture = List.of(frameSize.height(), frameSize.width(), 3);
        for (String camera : List.of(DemoRecording.FRONT_CAMERA, DemoRecording.WRIST_CAMERA)) {
            features.put(
                    camera,
                    Map.of("dtype", "video", "shape", picture, "names", List.of("height", "width", "channels")));
        }
        for (String vector : List.of(DemoRecording.STATE, DemoRecording.ACTION)) {
            features.put(
                    vector, Map.of("dtype", "float32", "shape", List.of(Joints.NAMES.size()), "names", Joints.NAMES));
        }
        features.put("timestamp", Map.of("dtype", "float32", "shape", List.of(1)));
        INDEX_COLUMNS.forEach(column -> features.put(column, Map.of("dtype", "int64", "shape", List.of(1))));
        return features;
    }

    private void writeLines(String name, List<?> values) throws IOException {
        Files.write(
                Files.createDirectories(root.resolve("meta")).resolve(name),
                values.stream().map(JsonMapper.shared()::writeValueAsString).toList());
    }
}
