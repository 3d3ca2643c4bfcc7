package io.windrow.engine.streams;

import io.windrow.engine.streams.align.AlignSpec;
import io.windrow.engine.streams.align.StreamSource;
import io.windrow.engine.streams.catalog.MessageField;
import io.windrow.engine.streams.catalog.RecordingSummary;
import io.windrow.engine.streams.catalog.Recordings;
import io.windrow.engine.streams.catalog.Span;
import io.windrow.engine.streams.catalog.TopicSummary;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.Keys;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Guesses a first alignment from the topics' names and types: the cameras, a state, an action and a task. A source is
 * taken only if it overlaps the others in the recording that has the most topics, so that the result has rows.
 */
final class Suggestion {
    private static final Pattern COMMAND =
            Pattern.compile("(?is).*(command|cmd|action|target|goal|leader|teleop|desired|setpoint).*");
    private static final Pattern TASK = Pattern.compile("(?is).*(task|instruction|prompt|language).*");
    /** Fields that usually hold what a topic is about, the likeliest first. */
    private static final List<String> MAIN_FIELDS =
            List.of("position", "data", "cmd", "points.0.positions", "pose.pose", "pose", "twist", "linear", "axes");

    private static final Pattern BOOKKEEPING = Pattern.compile("(?s)(header|timestamp|stamp|layout)(\\..*)?");
    private static final Pattern PLUMBING = Pattern.compile(
            "(?i)(image|color|rgb|video)?_?(raw|rect|rect_raw|rect_color|compressed|compressedDepth|h26[45])?");
    private static final int MOST_CAMERAS = 16;
    private static final double STEPS_IN_A_GAP = 3;

    private final Recordings recordings;
    private final RecordingSummary fullest;
    private final Predicate<StreamSource> isValid;
    private final Map<String, List<StreamSource>> columns = new LinkedHashMap<>();
    private @Nullable Span common;

    private Suggestion(Recordings recordings, Predicate<StreamSource> isValid) {
        this.recordings = recordings;
        this.isValid = isValid;
        this.fullest = recordings.all().stream()
                .map(Recordings.Recorded::summary)
                .max(Comparator.comparingLong(recording -> recording.topics().stream()
                        .filter(topic -> topic.decoded() > 0)
                        .count()))
                .orElse(new RecordingSummary("", 0, 0, List.of()));
    }

    /** Empty if no topic has pictures or numbers. */
    static Optional<AlignSpec> of(Recordings recordings, Predicate<StreamSource> isValid) {
        return new Suggestion(recordings, isValid).make();
    }

    private Optional<AlignSpec> make() {
        List<TopicSummary> topics = fullest.topics().stream()
                .filter(topic -> topic.decoded() > 0)
                .sorted(Comparator.comparingLong(TopicSummary::decoded).reversed())
                .toList();
        topics.stream()
                .filter(this::isSteadyCamera)
                .limit(MOST_CAMERAS)
                .forEach(camera -> add(cameraName(camera.topic()), camera, null));
        Double cameraRate = slowestRate();
        List<TopicSummary> values =
                topics.stream().filter(topic -> topic.camera() == null).toList();
        Predicate<TopicSummary> isCommand =
                topic -> COMMAND.matcher(topic.topic()).matches();
        addFirst(
                "observation.state",
                values.stream()
                        .filter(isCommand.negate())
                        .filter(topic -> columns.isEmpty()
                                || !topic.names().isEmpty()
                                || topic.topic().matches("(?is).*(state|pose|odom|joint).*"))
                        .sorted(Comparator.comparing(topic -> topic.names().isEmpty())));
        addFirst("action", values.stream().filter(isCommand));
        if (columns.isEmpty()) {
            return Optional.empty();
        }
        Double slowest = slowestRate();
        values.stream().filter(topic -> TASK.matcher(topic.topic()).matches()).forEach(this::addTask);
        double rate = cameraRate != null ? cameraRate : slowest != null ? Math.min(slowest, 1000) : 1;
        return Optional.of(new AlignSpec(
                rate >= 1 ? Math.rint(rate) : Math.max(0.01, Math.rint(rate * 100) / 100),
                null,
                slowest == null ? null : Math.ceil(STEPS_IN_A_GAP / slowest * 100) / 100,
                null,
                null,
                null,
                null,
                columns));
    }

    /** Pictures of several sizes pin only with a resize, which is no part of an alignment. */
    private boolean isSteadyCamera(TopicSummary topic) {
        TopicSummary.Footage camera = recordings.camera(topic.topic());
        return camera != null && !camera.sizesDiffer();
    }

    private String cameraName(String topic) {
        String own = Arrays.stream(topic.split("/", -1))
                .filter(part -> !PLUMBING.matcher(part).matches())
                .collect(Collectors.joining("_"));
        String name = "observation.images." + (own.isEmpty() ? "camera" : own.replaceAll("\\W", "_"));
        return columns.containsKey(name) ? name + "_" + columns.size() : name;
    }

    private void addFirst(String column, Stream<TopicSummary> candidates) {
        for (TopicSummary topic : candidates.toList()) {
            for (String field : likelyFields(topic)) {
                if (add(column, topic, field)) {
                    return;
                }
            }
        }
    }

    /** Fields of numbers that have the same length in every message, or whose elements have names. */
    private List<String> likelyFields(TopicSummary topic) {
        List<MessageField> numbers = recordings.fields(topic.topic()).stream()
                .filter(field -> field.holdsNumbers()
                        && !BOOKKEEPING.matcher(field.path()).matches())
                .filter(field -> field.shape().isEmpty() || !field.type().equals("uint8"))
                .toList();
        return Stream.concat(MAIN_FIELDS.stream(), numbers.stream().map(MessageField::path))
                .filter(path -> {
                    String start = path.replace(".0.", ".") + ".";
                    List<MessageField> below = numbers.stream()
                            .filter(field -> (field.path() + ".").startsWith(start))
                            .toList();
                    boolean isNamed = !topic.names().isEmpty() && MAIN_FIELDS.contains(path);
                    return !below.isEmpty()
                            && (isNamed
                                    || below.stream()
                                            .noneMatch(field -> field.shape().contains(Column.RAGGED)));
                })
                .toList();
    }

    private boolean add(String column, TopicSummary topic, @Nullable String field) {
        boolean usesHeader = recordings.hasSoundHeaders(topic.topic());
        Span own = usesHeader ? Objects.requireNonNull(topic.header()) : topic.log();
        StreamSource source = new StreamSource(
                topic.topic(), field, null, null, usesHeader ? StreamSource.TimeSource.HEADER : null, null, null, null);
        if ((common != null && 2 * common.within(own).seconds() < Math.max(0, common.seconds()))
                || !isValid.test(source)) {
            return false;
        }
        common = common == null ? own : common.within(own);
        columns.put(column, List.of(source));
        return true;
    }

    private void addTask(TopicSummary topic) {
        Span span = Objects.requireNonNull(common);
        boolean isText = topic.fields().contains(new MessageField("data", "string", List.of()));
        if (isText && topic.log().first() <= span.first() + (span.last() - span.first()) / 2) {
            columns.putIfAbsent(
                    Keys.TASK, List.of(new StreamSource(topic.topic(), "data", null, null, null, null, null, true)));
        }
    }

    private @Nullable Double slowestRate() {
        return columns.values().stream()
                .map(sources -> recordings.rateHz(sources.get(0).topic()))
                .filter(Objects::nonNull)
                .min(Double::compare)
                .orElse(null);
    }
}
