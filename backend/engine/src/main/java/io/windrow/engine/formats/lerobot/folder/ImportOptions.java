package io.windrow.engine.formats.lerobot.folder;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.Option;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.table.Keys;
import io.windrow.engine.value.Wording;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A request's {@code options}. */
public record ImportOptions(
        boolean skipFaults, Set<String> excludedFeatures, Set<Long> excludedEpisodes, boolean linksVideos) {
    public static final Option VIDEOS = Option.choice(
            "videos",
            "Whether a LeRobot dataset's videos are copied into the table, or left where they are",
            "copy",
            "link");
    static final Option EXCLUDE_EPISODES =
            Option.of("exclude_episodes", Option.ValueType.INTEGERS, "Episodes to leave out");
    public static final List<Option> ALL = List.of(Option.ON_ERROR, Option.EXCLUDE, EXCLUDE_EPISODES, VIDEOS);

    public static ImportOptions of(Options options) {
        Object onError = options.values().getOrDefault(Option.ON_ERROR.name(), "fail");
        if (!onError.equals("fail") && !onError.equals("skip")) {
            throw invalid(Option.ON_ERROR, "is '%s'. Use \"fail\" or \"skip\".".formatted(Wording.brief(onError)));
        }
        Object videos = options.values().getOrDefault(VIDEOS.name(), "copy");
        if (!VIDEOS.choices().contains(videos)) {
            throw invalid(VIDEOS, "is '%s'. Use \"copy\" or \"link\".".formatted(Wording.brief(videos)));
        }
        Set<String> features =
                set(options, Option.EXCLUDE, "feature names", item -> item instanceof String name ? name : null);
        for (String feature : features) {
            if (Keys.ALL.contains(feature)) {
                throw invalid(
                        Option.EXCLUDE, "names '%s', which every LeRobot table has. Remove it.".formatted(feature));
            }
        }
        return new ImportOptions(
                onError.equals("skip"),
                features,
                set(options, EXCLUDE_EPISODES, "episode numbers", Keys::wholeNumber),
                videos.equals("link"));
    }

    public static WindrowException invalid(Option option, String problem) {
        return Options.invalid(option.name(), problem);
    }

    private static <T> Set<T> set(Options options, Option option, String wanted, Function<Object, @Nullable T> reader) {
        Object given = options.values().getOrDefault(option.name(), List.of());
        if (!(given instanceof List<?> items)) {
            throw invalid(option, "is '%s'. Give a list of %s.".formatted(Wording.brief(given), wanted));
        }
        Set<T> values = new LinkedHashSet<>();
        for (Object item : items) {
            T value = reader.apply(item);
            if (value == null) {
                throw invalid(
                        option,
                        "holds '%s'. Give a list of %s.".formatted(Wording.brief(String.valueOf(item)), wanted));
            }
            values.add(value);
        }
        return values;
    }
}
