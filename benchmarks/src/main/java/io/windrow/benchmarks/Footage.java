package io.windrow.benchmarks;

import io.windrow.engine.demo.DemoRecording;
import io.windrow.engine.job.Parallel;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.table.SnapshotChoice;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.version.Engine;
import io.windrow.engine.version.Manifest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A LeRobot recording that is imported and pinned, with the same frames as {@link BareVideo}s for the baseline. */
record Footage(String name, Manifest version, List<List<Frame>> rows) {
    private static final String TABLE = "bench.recording";

    record Frame(BareVideo video, int ordinal) {}

    /** Loads the LeRobot folder that the first argument names, or else draws the demo recording. */
    static Footage load(Workspace workspace, Engine engine, String[] arguments) throws IOException {
        Path recording = arguments.length > 0
                ? Path.of(arguments[0]).toRealPath()
                : workspace.folder().resolve("demo");
        if (arguments.length == 0) {
            DemoRecording.write(recording, 12);
        }
        workspace.importRecording(recording, TABLE);
        TableSnapshot table =
                new Snapshots(workspace.warehouse()).resolve(SnapshotChoice.latest(TableName.parse(TABLE)));
        List<String> cameras = table.columns().stream()
                .filter(column -> column.content() == Column.Content.VIDEO)
                .map(Column::name)
                .toList();
        List<String> columns = Stream.concat(cameras.stream(), Stream.of("observation.state", "action", "timestamp"))
                .toList();
        return new Footage(
                recording.getFileName().toString(),
                workspace.pin(engine, Workspace.spec(TABLE, columns, 100)),
                frames(table, cameras, workspace.folder()));
    }

    /** Decodes some rows' frames with none of Windrow's code. */
    void decodeBare(LongStream indices, boolean toRgb, ExecutorService threads) {
        Set<Frame> wanted = indices.mapToObj(row -> rows.get((int) row))
                .flatMap(List::stream)
                .collect(Collectors.toSet());
        List<Callable<Integer>> tasks = new ArrayList<>();
        wanted.stream()
                .collect(Collectors.groupingBy(Frame::video, Collectors.mapping(Frame::ordinal, Collectors.toSet())))
                .forEach((video, ordinals) -> tasks.addAll(video.tasks(ordinals, toRgb)));
        if (Parallel.run(threads, tasks).stream().mapToInt(count -> count).sum() != wanted.size()) {
            throw new IllegalStateException("Bare decoding missed frames");
        }
    }

    private static List<List<Frame>> frames(TableSnapshot table, List<String> cameras, Path folder) {
        Map<String, BareVideo> videos = new HashMap<>();
        List<List<Frame>> rows = new ArrayList<>();
        try (RowCursor cursor = table.scan(Scan.of(cameras))) {
            while (cursor.next()) {
                rows.add(IntStream.range(0, cameras.size())
                        .mapToObj(camera -> table.blobs().frame(cursor.row().getBlob(camera)))
                        .map(frame -> new Frame(
                                videos.computeIfAbsent(frame.source().key(), key -> copy(frame.source(), folder)),
                                frame.ordinal()))
                        .toList());
            }
        }
        return rows;
    }

    private static BareVideo copy(MediaSource video, Path folder) {
        try (MediaSource.Reader reader = video.open()) {
            byte[] bytes = new byte[Math.toIntExact(video.length())];
            reader.readFully(0, bytes, 0, bytes.length);
            return new BareVideo(Files.write(Files.createTempFile(folder, "video", ".mp4"), bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
