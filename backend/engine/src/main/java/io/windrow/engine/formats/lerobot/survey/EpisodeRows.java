package io.windrow.engine.formats.lerobot.survey;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.episodes.ValuesDigest;
import io.windrow.engine.formats.lerobot.folder.DataFile;
import io.windrow.engine.formats.lerobot.folder.Episode;
import io.windrow.engine.formats.lerobot.folder.Findings;
import io.windrow.engine.formats.lerobot.folder.Recording;
import io.windrow.engine.formats.lerobot.folder.Tasks;
import io.windrow.engine.formats.lerobot.numbering.AnnotationMapping;
import io.windrow.engine.media.Depth;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameRef;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.Keys;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Checks the rows of one episode as they go by, and keeps what is needed of them. */
final class EpisodeRows {
    /** LeRobot's own tolerance for a frame's time. */
    private static final double TOLERANCE_SECONDS = 1e-4;

    private final Recording recording;
    private final Episode episode;
    private final DataFile file;
    private final FrameReader media;
    private final @Nullable AnnotationMapping annotations;
    private final ValuesDigest digest = new ValuesDigest();
    private final List<Column> inNameOrder;
    private final long firstRow;
    private final Map<String, List<Integer>> shapes = new HashMap<>();
    private final Map<String, FrameSize> imageSizes = new HashMap<>();
    private final Map<String, Depth> depths = new HashMap<>();
    private final Map<Oddity, String> oddities = new TreeMap<>();
    private double[] timestamps = new double[256];
    private int count;
    private long lastFrame;
    private long firstIndex = Long.MAX_VALUE;
    private long lastIndex = Long.MIN_VALUE;
    private double worstDrift;

    /** Something odd about an episode. The constant's name is the warning's code. */
    private enum Oddity {
        TIMESTAMPS_DRIFT("Timestamps are not frame_index / fps. They are kept as they are."),
        FRAMES_MISSING("frame_index has gaps, so windows cannot be pinned over these episodes."),
        INDEX_NOT_UNIQUE("index does not rise from row to row, so a lookup by it may find several rows."),
        TASK_UNKNOWN("Some rows have no task text, so their task is null."),
        FRAME_SIZES_DIFFER("Images of one camera differ in size, so a dataset must resize them."),
        STALE_METADATA("The list of episodes disagrees with their rows.");

        private final String summary;

        Oddity(String summary) {
            this.summary = summary;
        }
    }

    /** Starts at the file's current row. Only an append has annotations to map, and takes the episode's digest. */
    EpisodeRows(
            Recording recording,
            Episode episode,
            DataFile file,
            FrameReader media,
            @Nullable AnnotationMapping annotations) {
        this.recording = recording;
        this.episode = episode;
        this.file = file;
        this.media = media;
        this.annotations = annotations;
        this.firstRow = file.rowNumber();
        this.inNameOrder = Stream.concat(
                        file.features().stream(),
                        Stream.of(
                                file.timestampColumn(),
                                Column.of(Keys.FRAME, DataTypes.BIGINT()),
                                Column.of(Keys.TASK, DataTypes.STRING())))
                .sorted(Comparator.comparing(Column::name))
                .toList();
    }

    void addCurrentRow() throws IOException {
        if (file.rowNumber() != firstRow + count) {
            throw file.invalid(
                    Keys.EPISODE, "%d again, after other episodes. Sort the file".formatted(episode.number()));
        }
        checkNumbers();
        for (Column column : inNameOrder) {
            Object value = switch (column.name()) {
                case Keys.TIMESTAMP -> timestamp();
                case Keys.FRAME -> lastFrame;
                case Keys.TASK -> task();
                default -> feature(column);
            };
            if (annotations != null) {
                annotations.digestOffered(digest, column, value);
            }
        }
        count++;
    }

    /** Adds the episode's warnings. Call it only once the episode is known to be imported. */
    void warn(long highestEarlierIndex, Findings findings) {
        if (firstIndex <= highestEarlierIndex) {
            oddities.put(
                    Oddity.INDEX_NOT_UNIQUE, "it starts at %d, after %d.".formatted(firstIndex, highestEarlierIndex));
        }
        if (worstDrift > 0) {
            oddities.put(Oddity.TIMESTAMPS_DRIFT, String.format(Locale.ROOT, "up to %.4f s away.", worstDrift));
        }
        if (episode.length() != null && episode.length() != count) {
            oddities.put(
                    Oddity.STALE_METADATA,
                    "its length is %d, but it has %s.".formatted(episode.length(), Wording.count(count, "row")));
        }
        oddities.forEach((oddity, detail) -> findings.warn(oddity.name(), oddity.summary, episode.number(), detail));
    }

    Episode episode() {
        return episode;
    }

    long firstRow() {
        return firstRow;
    }

    long lastIndex() {
        return lastIndex;
    }

    /** The timestamp of each row, or NaN where it is null. */
    double[] timestamps() {
        return Arrays.copyOf(timestamps, count);
    }

    SurveyedEpisode.Contents contents(Map<String, FrameSize> videoSizes) {
        Map<String, FrameSize> sizes = new HashMap<>(imageSizes);
        sizes.putAll(videoSizes);
        List<Column> columns = new ArrayList<>(file.features());
        columns.add(file.timestampColumn());
        return new SurveyedEpisode.Contents(columns, shapes, sizes, depths);
    }

    @Nullable
    String valuesDigest() {
        return annotations == null ? null : digest.hex();
    }

    private void checkNumbers() {
        long frame = file.frame(count);
        if (count > 0 && frame <= lastFrame) {
            throw file.invalid(Keys.FRAME, "%d, after %d. Sort the rows by it".formatted(frame, lastFrame));
        }
        if (count > 0 && frame != lastFrame + 1) {
            oddities.putIfAbsent(Oddity.FRAMES_MISSING, "%d follows %d.".formatted(frame, lastFrame));
        }
        lastFrame = frame;
        if (file.has(Keys.INDEX)) {
            long index = file.requiredInteger(Keys.INDEX);
            if (index <= lastIndex) {
                oddities.putIfAbsent(Oddity.INDEX_NOT_UNIQUE, "%d follows %d.".formatted(index, lastIndex));
            }
            firstIndex = Math.min(firstIndex, index);
            lastIndex = Math.max(lastIndex, index);
        }
        Long stored = file.integer(Keys.EPISODE);
        if (stored != null && stored != episode.number()) {
            oddities.putIfAbsent(
                    Oddity.STALE_METADATA, "its rows say episode_index %d, and take the list's.".formatted(stored));
        }
    }

    private @Nullable Number timestamp() {
        Number timestamp = file.timestamp(count);
        double seconds = timestamp == null ? Double.NaN : timestamp.doubleValue();
        if (count == timestamps.length) {
            timestamps = Arrays.copyOf(timestamps, 2 * count);
        }
        timestamps[count] = seconds;
        double drift = Math.abs(seconds - (double) lastFrame / recording.info().fps());
        if (drift > TOLERANCE_SECONDS + Math.ulp((float) seconds)) {
            worstDrift = Math.max(worstDrift, drift);
        }
        return timestamp;
    }

    private @Nullable String task() {
        Tasks.Task task = recording.tasks().of(file, episode);
        if (task.text() == null) {
            oddities.computeIfAbsent(Oddity.TASK_UNKNOWN, unused -> "task_index is %s.".formatted(task.number()));
        }
        return task.text();
    }

    private @Nullable Object feature(Column column) throws IOException {
        Object value = file.value(column);
        if (value instanceof InternalArray list && Shapes.isTensor(column.type())) {
            Shapes.include(
                    shapes.computeIfAbsent(column.name(), name -> new ArrayList<>()), list, (ArrayType) column.type());
        } else if (value instanceof byte[] image && column.isCamera()) {
            FrameSize size = imageSize(column, image);
            FrameSize first = imageSizes.putIfAbsent(column.name(), size);
            if (first == null) {
                depths.computeIfAbsent(column.name(), unused -> media.depth(MediaSource.of(image)));
            } else if (!first.equals(size)) {
                oddities.putIfAbsent(
                        Oddity.FRAME_SIZES_DIFFER, "'%s' has %s and %s.".formatted(column.name(), first, size));
            }
        }
        return value;
    }

    private FrameSize imageSize(Column column, byte[] image) {
        try {
            return media.size(FrameRef.still(MediaSource.named(column.name(), MediaSource.of(image))));
        } catch (WindrowException e) {
            throw new WindrowException(
                    e.code(), "In row %d of '%s': %s".formatted(file.rowNumber(), file.path(), e.detail()), e);
        }
    }
}
