package io.windrow.engine.formats.episodes;

import io.windrow.engine.formats.contract.Option;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.media.VideoCodec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options that all formats of episodes take.
 *
 * @param task a text, or the name of the column that has it
 */
record EpisodeOptions(
        boolean skipsDamage,
        List<String> exclude,
        Map<String, String> rename,
        @Nullable Double fps,
        @Nullable String task,
        @Nullable Video video) {
    private static final int WORST_QUALITY = 51;
    private static final int USUAL_QUALITY = 24;

    static final Option FPS =
            Option.of("fps", Option.ValueType.NUMBER, "The steps in a second, which gives the rows a timestamp");
    static final Option TASK =
            Option.of("task", Option.ValueType.TEXT, "The task of all episodes, or the name of the column that has it");
    static final Option RENAME = Option.of("rename", Option.ValueType.TEXT_BY_NAME, "An array's name to its column's");
    static final Option VIDEO = Option.of(
            "video",
            Option.ValueType.OBJECT,
            "Stores arrays of pictures as lossy video: a codec, h264 or av1, and a quality from 1 (best) to 51");
    static final List<Option> ALL = List.of(Option.ON_ERROR, Option.EXCLUDE, FPS, TASK, RENAME, VIDEO);

    record Video(VideoCodec codec, int quality) {}

    static EpisodeOptions of(Options options) {
        Number fps = options.get(
                FPS,
                Number.class,
                rate -> rate.doubleValue() >= 0.001 && rate.doubleValue() <= 100_000,
                "a number from 0.001 to 100000");
        Map<?, ?> given = options.get(
                RENAME,
                Map.class,
                names -> ((Map<?, ?>) names).values().stream().allMatch(String.class::isInstance),
                "an object from an array's name to its new name");
        Map<String, String> rename = new LinkedHashMap<>();
        if (given != null) {
            given.forEach((from, to) -> rename.put(String.valueOf(from), String.valueOf(to)));
        }
        return new EpisodeOptions(
                "skip".equals(options.oneOf(Option.ON_ERROR)),
                Objects.requireNonNullElse(options.texts(Option.EXCLUDE), List.of()),
                rename,
                fps == null ? null : fps.doubleValue(),
                options.get(TASK, String.class, text -> !text.isBlank(), "a text, or a column's name"),
                video(options));
    }

    private static @Nullable Video video(Options options) {
        Map<?, ?> given = options.get(
                VIDEO,
                Map.class,
                EpisodeOptions::isVideo,
                "a codec, h264 or av1, and optionally a quality from 1 (best) to " + WORST_QUALITY);
        return given == null
                ? null
                : new Video(
                        VideoCodec.named(String.valueOf(given.get("codec"))),
                        given.get("quality") instanceof Integer quality ? quality : USUAL_QUALITY);
    }

    private static boolean isVideo(Map<?, ?> given) {
        Object quality = given.get("quality");
        return Set.of("codec", "quality").containsAll(given.keySet())
                && Set.of("h264", "av1").contains(String.valueOf(given.get("codec")))
                && (quality == null || (quality instanceof Integer level && level >= 1 && level <= WORST_QUALITY));
    }

    /** The entry of {@code exclude} that names this array or a group above it. */
    Optional<String> exclusionOf(String array) {
        return exclude.stream()
                .filter(name -> array.equals(name) || array.startsWith(name + "."))
                .findFirst();
    }

    String columnOf(String array) {
        return rename.getOrDefault(array, array);
    }
}
