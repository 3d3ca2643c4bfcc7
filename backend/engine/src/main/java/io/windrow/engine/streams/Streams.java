package io.windrow.engine.streams;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.streams.align.AlignSpec;
import io.windrow.engine.streams.align.Feed;
import io.windrow.engine.streams.align.FeedChecker;
import io.windrow.engine.streams.align.StreamSource;
import io.windrow.engine.streams.align.Tracks;
import io.windrow.engine.streams.catalog.Recordings;
import io.windrow.engine.table.SnapshotChoice;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.table.Warehouse;
import java.util.List;
import java.util.Objects;
import tools.jackson.databind.JsonNode;

/** Answers questions about a table of streams. */
public final class Streams {
    private static final String FAULT = ErrorCode.INVALID_REQUEST.name();

    private final Snapshots snapshots;
    private final CacheFolder cache;
    private final FrameReader frames;

    /** A camera, and numbers that move with what it sees. Each is a source of {@code align}, as JSON. */
    public record LatencyQuestion(JsonNode camera, JsonNode signal) {}

    private record Compared(Feed camera, Feed signal) {}

    public Streams(Warehouse warehouse, CacheFolder cache, FrameReader frames) {
        this.snapshots = new Snapshots(warehouse);
        this.cache = cache;
        this.frames = frames;
    }

    public StreamsOverview describe(SnapshotChoice choice) {
        return StreamsOverview.of(Recordings.of(open(choice)));
    }

    public List<StreamsOverview.Lane> lanes(SnapshotChoice choice, long number) {
        return Recordings.of(open(choice)).all().stream()
                .filter(recording -> recording.number() == number)
                .findFirst()
                .map(recording -> StreamsOverview.lanes(recording.summary()))
                .orElseThrow(() -> new WindrowException(
                        ErrorCode.NOT_FOUND,
                        "Table '%s' has no recording %d. Choose one that its streams list."
                                .formatted(choice.table(), number)));
    }

    /** An {@code align} that pins as it is. */
    public AlignSpec suggest(SnapshotChoice choice) {
        TableSnapshot table = open(choice);
        FeedChecker checker = new FeedChecker(table, cache);
        return Suggestion.of(
                        Recordings.of(table),
                        source -> checker.check(source, SpecNode.root(SpecRecords.write(source))) != null)
                .orElseThrow(() -> new WindrowException(
                        ErrorCode.INVALID_DATA,
                        "Table '%s' has no topic with pictures of one size or with a fixed count of numbers, so there is nothing to suggest. Choose its columns yourself."
                                .formatted(choice.table())));
    }

    /** Refuses a wrong question, without reading pictures. */
    public void check(SnapshotChoice choice, LatencyQuestion question) {
        var unused = compared(open(choice), question);
    }

    public Latency latency(SnapshotChoice choice, LatencyQuestion question, Progress progress) {
        TableSnapshot table = open(choice);
        Compared sources = compared(table, question);
        Tracks tracks = new Tracks(table, List.of(sources.camera(), sources.signal()), cache);
        return Latency.of(Motions.of(table, sources.camera(), sources.signal(), tracks, frames, progress), progress);
    }

    private Compared compared(TableSnapshot table, LatencyQuestion question) {
        Feed camera = feed(table, "camera", question.camera());
        Feed signal = feed(table, "signal", question.signal());
        if (camera.camera() == null) {
            throw WindrowException.field(
                    ErrorCode.INVALID_REQUEST,
                    "/camera",
                    "camera gives no pictures from '%s'. Choose a topic of pictures, and leave field out."
                            .formatted(camera.topic()));
        }
        if (signal.labels().isEmpty()) {
            throw WindrowException.field(
                    ErrorCode.INVALID_REQUEST,
                    "/signal",
                    "signal gives no numbers from '%s'. Choose positions of something that the camera sees."
                            .formatted(signal.topic()));
        }
        return new Compared(camera, signal);
    }

    private Feed feed(TableSnapshot table, String name, JsonNode json) {
        SpecNode at = SpecNode.ofRequest(name, json, FAULT, ErrorCode.UNKNOWN_FIELD.name());
        StreamSource source = SpecRecords.read(at, StreamSource.class);
        at.check(ErrorCode.INVALID_REQUEST);
        Feed feed = new FeedChecker(table, cache).check(source, at);
        at.check(ErrorCode.INVALID_REQUEST);
        return Objects.requireNonNull(feed);
    }

    private TableSnapshot open(SnapshotChoice choice) {
        TableSnapshot table = snapshots.resolve(choice);
        Recordings.problemWith(table).ifPresent(problem -> {
            throw new WindrowException(ErrorCode.INVALID_REQUEST, problem);
        });
        return table;
    }
}
