package io.windrow.engine.export;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.media.VideoCodec;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A LeRobot export that many processes write, each some of the episodes. Its rows, videos and statistics are those of
 * an export in one piece, though in the layout v3.0 no file is shared between parts. Any thread may use it.
 */
public final class LeRobotParts {
    /** LeRobot sorts chunks by name, and writes their numbers with three digits. */
    private static final int MOST_PARTS = 1000;

    private final ExportRequest request;
    private final Map<String, String> metadata;
    private final int parts;
    private final Opener opener;
    private @Nullable List<String> tasks;

    interface Opener {
        LeRobotExport open(@Nullable List<String> tasks, Progress progress);
    }

    /**
     * What a part tells the process that finishes the folder.
     *
     * @param lists the part's lines of each list in {@code meta}, by file name
     * @param videos by camera
     */
    public record Written(Map<String, String> lists, Map<String, Encoding> videos) {}

    /** The codec of a camera's first video, and whether any of its videos could not be copied. */
    public record Encoding(@Nullable VideoCodec codec, boolean encodedAgain) {}

    LeRobotParts(ExportRequest request, Map<String, String> metadata, long episodes, Opener opener) {
        this.request = request;
        this.metadata = metadata;
        this.parts = (int) Math.max(1, Math.min(MOST_PARTS, episodes));
        this.opener = opener;
    }

    public int count() {
        return parts;
    }

    /** Writes a part into an empty folder. No two parts write the same file. */
    public Written write(int part, Path folder, Progress progress) {
        Path root = folder.resolve(request.fileName());
        try {
            Map<String, Encoding> videos =
                    opener.open(tasks(progress), progress).writePart(root, metadata, new EpisodeRange(part, parts));
            Map<String, String> lists = new HashMap<>();
            try (DirectoryStream<Path> files = Files.newDirectoryStream(root.resolve("meta"), "*.jsonl")) {
                for (Path list : files) {
                    lists.put(list.getFileName().toString(), Files.readString(list));
                    Files.delete(list);
                }
            }
            return new Written(lists, videos);
        } catch (IOException e) {
            throw WindrowException.from(e, "exporting");
        }
    }

    /** Writes the files that describe the whole into an empty folder. It takes all parts, in order. */
    public void finish(List<Written> written, Path folder, Progress progress) throws IOException {
        Path root = folder.resolve(request.fileName());
        opener.open(tasks(progress), progress)
                .describeParts(root, written.stream().map(Written::videos).toList());
        for (Written part : written) {
            for (Map.Entry<String, String> list : part.lists().entrySet()) {
                Files.writeString(
                        root.resolve("meta").resolve(list.getKey()), list.getValue(), StandardOpenOption.APPEND);
            }
        }
    }

    /** Tasks are numbered as they first occur, so each process goes through those of all episodes once. */
    private synchronized List<String> tasks(Progress progress) {
        if (tasks == null) {
            try {
                tasks = opener.open(null, progress).numberAllTasks();
            } catch (IOException e) {
                throw WindrowException.from(e, "exporting");
            }
        }
        return tasks;
    }
}
