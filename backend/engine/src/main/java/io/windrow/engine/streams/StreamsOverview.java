package io.windrow.engine.streams;

import io.windrow.engine.media.Depth;
import io.windrow.engine.streams.catalog.MessageField;
import io.windrow.engine.streams.catalog.RecordingSummary;
import io.windrow.engine.streams.catalog.Recordings;
import io.windrow.engine.streams.catalog.Span;
import io.windrow.engine.streams.catalog.TopicSummary;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table's recordings, and its topics over all of them. */
public record StreamsOverview(List<StreamRecording> recordings, List<StreamTopic> topics) {
    /** One recording. It starts and ends with its first and last message, in log time. */
    public record StreamRecording(
            long recording, String name, Instant start, double seconds, long messages, long dropouts) {}

    /**
     * One topic.
     *
     * @param recordings how many have it
     * @param rateHz the median over those; null if none has two of its messages
     * @param headerTime whether its messages have stamps, and whether those advance on the recorder's clock
     * @param size the height and width of its first picture
     * @param unit of depth
     * @param names those that its messages give their elements, such as joints
     */
    public record StreamTopic(
            String topic,
            String type,
            TopicSummary.TopicKind kind,
            long messages,
            int recordings,
            @Nullable Double rateHz,
            HeaderTime headerTime,
            @Nullable List<Integer> size,
            @Nullable String unit,
            List<MessageField> fields,
            List<String> names) {}

    /** Whether a topic can be aligned by its messages' own stamps. */
    public enum HeaderTime {
        NONE,
        UNSOUND,
        SOUND
    }

    /** A topic in one recording, in seconds from the recording's start. */
    public record Lane(
            String topic, long messages, @Nullable Double rateHz, LaneStretch span, List<LaneStretch> dropouts) {}

    /** Seconds from a recording's start. */
    public record LaneStretch(double fromS, double toS) {}

    static StreamsOverview of(Recordings recordings) {
        return new StreamsOverview(
                recordings.all().stream().map(StreamsOverview::recording).toList(),
                recordings.topics().stream()
                        .map(topic -> topic(topic, recordings))
                        .toList());
    }

    static List<Lane> lanes(RecordingSummary recording) {
        long start = span(recording).first();
        Function<Span, LaneStretch> stretch = span ->
                new LaneStretch(new Span(start, span.first()).seconds(), new Span(start, span.last()).seconds());
        return recording.topics().stream()
                .map(topic -> new Lane(
                        topic.topic(),
                        topic.messages(),
                        topic.rateHz(),
                        stretch.apply(topic.log()),
                        topic.dropouts().stream().map(stretch).toList()))
                .toList();
    }

    private static Span span(RecordingSummary recording) {
        return recording.topics().stream()
                .map(TopicSummary::log)
                .reduce((one, other) -> Span.reaching(Span.reaching(one, other.first()), other.last()))
                .orElseThrow();
    }

    private static StreamRecording recording(Recordings.Recorded recording) {
        List<TopicSummary> topics = recording.summary().topics();
        Span span = span(recording.summary());
        return new StreamRecording(
                recording.number(),
                recording.summary().name(),
                Instant.EPOCH.plusNanos(span.first()),
                span.seconds(),
                topics.stream().mapToLong(TopicSummary::messages).sum(),
                topics.stream().mapToLong(topic -> topic.dropouts().size()).sum());
    }

    private static StreamTopic topic(String topic, Recordings recordings) {
        List<TopicSummary> all = recordings.summaries(topic);
        TopicSummary typical = recordings.typical(topic);
        TopicSummary.Footage camera = typical.camera();
        Depth depth = camera == null ? null : camera.storage().depth();
        return new StreamTopic(
                topic,
                typical.schema().type(),
                typical.kind(),
                all.stream().mapToLong(TopicSummary::messages).sum(),
                all.size(),
                recordings.rateHz(topic),
                typical.header() == null
                        ? HeaderTime.NONE
                        : recordings.hasSoundHeaders(topic) ? HeaderTime.SOUND : HeaderTime.UNSOUND,
                camera == null
                        ? null
                        : List.of(camera.size().height(), camera.size().width()),
                depth == null ? null : depth.unit(),
                recordings.fields(topic),
                recordings.names(topic));
    }
}
