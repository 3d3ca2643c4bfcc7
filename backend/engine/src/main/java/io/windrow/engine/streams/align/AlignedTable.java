package io.windrow.engine.streams.align;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.ColumnAlignment;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.streams.catalog.Recordings;
import io.windrow.engine.streams.catalog.TopicSummary;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.ComputedTable;
import io.windrow.engine.table.Keys;
import io.windrow.engine.table.RobotFeatures;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.Texts;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.GenericArray;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The rows that an alignment makes of a table of streams. They read as a table of frames does. */
public final class AlignedTable extends ComputedTable {
    private final Alignment alignment;
    private final Recordings recordings;
    private final Tracks tracks;
    private @Nullable Timetable timetable;
    private @Nullable BitSet stale;
    private @Nullable Map<String, Long> taskNumbers;

    private AlignedTable(TableSnapshot streams, Alignment alignment, CacheFolder cache) {
        super(streams, SpecRecords.write(alignment.normalForm().holding()).toString(), alignment.tableColumns());
        this.alignment = alignment;
        this.recordings = Recordings.of(streams);
        this.tracks = new Tracks(streams, alignment.allFeeds(), cache);
    }

    /** Checks an {@code align}, and throws its faults. No row is computed yet. */
    public static AlignedTable of(AlignSpec spec, SpecNode at, TableSnapshot streams, CacheFolder cache) {
        return new AlignedTable(streams, Alignment.check(spec, at, streams, cache), cache);
    }

    public AlignSpec normalForm() {
        return alignment.normalForm();
    }

    /** Reads the messages, unless the cache has them, and warns of the recordings that give no rows. */
    public void prepare(Progress progress) {
        timetable(progress).warn(progress);
    }

    private synchronized Timetable timetable(Progress progress) {
        if (timetable == null) {
            tracks.load(recordings.all(), progress);
            timetable = new Timetable(alignment, recordings.all(), tracks, progress);
        }
        return timetable;
    }

    private RowReader reader() {
        return new RowReader(timetable(Progress.NONE), tracks);
    }

    @Override
    protected long rowCount() {
        return timetable(Progress.NONE).rows();
    }

    @Override
    protected LongFunction<@Nullable Object> cells(String name) {
        RowReader rows = reader();
        if (alignment.columns().containsKey(name)) {
            return values(column(name), rows);
        }
        return switch (name) {
            case Alignment.RECORDING -> row -> rows.at(row).take().recording().number();
            case Keys.EPISODE -> row -> rows.at(row).take().number();
            case Keys.FRAME -> row -> rows.at(row).frame();
            case Keys.TIMESTAMP -> row -> narrowed(rows.at(row).timestamp());
            case Keys.INDEX -> row -> row;
            case Keys.TASK -> row -> Texts.stored(task(rows.at(row)));
            default -> row -> taskNumbers().getOrDefault(task(rows.at(row)), 0L);
        };
    }

    private LongFunction<@Nullable Object> values(Column column, RowReader rows) {
        List<Feed> feeds = alignment.feedsOf(column.name());
        return switch (column.type().getTypeRoot()) {
            case BLOB -> row -> blobs().restore(rows.at(row).value(feeds.get(0)));
            case VARCHAR -> row -> BinaryString.fromBytes(rows.at(row).value(feeds.get(0)));
            case BOOLEAN -> row -> rows.at(row).numbers(feeds)[0] != 0;
            case ARRAY ->
                row -> new GenericArray(Arrays.stream(rows.at(row).numbers(feeds))
                        .mapToObj(this::narrowed)
                        .toArray());
            default -> row -> narrowed(rows.at(row).numbers(feeds)[0]);
        };
    }

    private Object narrowed(double number) {
        return alignment.isDouble() ? (Object) number : (Object) (float) number;
    }

    private String task(RowReader row) {
        Feed feed = alignment.task();
        if (feed == null) {
            return Objects.requireNonNullElse(normalForm().task(), "");
        }
        Picked picked = row.pick(feed);
        return picked.track().text(picked.earlier());
    }

    /** Tasks are numbered as their messages come, so a change of rate or an append keeps their numbers. */
    private synchronized Map<String, Long> taskNumbers() {
        if (taskNumbers == null) {
            Map<String, Long> numbers = new HashMap<>();
            Feed feed = alignment.task();
            for (int recording = 0; feed != null && recording < recordings.all().size(); recording++) {
                Track track = tracks.of(feed, recordings.all().get(recording));
                IntStream.range(0, track.count())
                        .forEach(message -> numbers.putIfAbsent(track.text(message), (long) numbers.size()));
            }
            taskNumbers = numbers;
        }
        return taskNumbers;
    }

    /** The ids of the rows that no window may reach: the stale ones, if {@code on_gap} is {@code drop}. */
    public synchronized BitSet droppedRows() {
        if (stale == null) {
            stale = new BitSet();
            RowReader rows = reader();
            List<Feed> feeds = alignment.feeds();
            boolean drops = normalForm().maxGapS() != null && normalForm().onGap() == null;
            for (int row = 0; drops && row < rowCount(); row++) {
                stale.set(row, rows.at(row).age(feeds) > alignment.maxGap());
            }
        }
        return stale;
    }

    /** Measures the ages in some rows, and refuses a stale one if {@code on_gap} is {@code error}. */
    public Map<String, ColumnAlignment> report(BitSet rowIds, Progress progress) {
        return Ages.of(alignment, reader(), rowIds, progress);
    }

    @Override
    public Optional<KnownPictures> knownPictures(String name) {
        return footage(name)
                .map(camera -> new KnownPictures(
                        camera.sizesDiffer() ? null : camera.size(),
                        camera.storage().depth()));
    }

    private Optional<TopicSummary.Footage> footage(String name) {
        return alignment.columns().getOrDefault(name, List.of()).stream()
                .findFirst()
                .map(Feed::camera);
    }

    @Override
    public JsonNode robot() {
        ObjectNode robot = RobotFeatures.robot(timetable(Progress.NONE).fps());
        for (Column column : columns()) {
            String name = column.name();
            if (!name.equals(Keys.TASK)) {
                robot.withObjectProperty("features")
                        .set(
                                name,
                                footage(name)
                                        .map(camera -> RobotFeatures.camera(
                                                column,
                                                camera.size(),
                                                camera.storage().depth()))
                                        .orElseGet(() -> RobotFeatures.values(
                                                column,
                                                column.shape().isEmpty() ? List.of() : alignment.labelsOf(name))));
            }
        }
        return robot;
    }
}
