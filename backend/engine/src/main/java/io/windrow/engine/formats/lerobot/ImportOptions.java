package io.windrow.engine.formats.lerobot;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Wording;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A request's {@code options}. */
record ImportOptions(boolean skipFaults, Set<String> excludedFeatures, Set<Long> excludedEpisodes) {
    static final String ON_ERROR = "on_error";
    static final String EXCLUDE = "exclude";
    static final String EXCLUDE_EPISODES = "exclude_episodes";
    static final Set<String> NAMES = Set.of(ON_ERROR, EXCLUDE, EXCLUDE_EPISODES);

    static ImportOptions of(Map<String, Object> options) {
        Object onError = options.getOrDefault(ON_ERROR, "fail");
        if (!onError.equals("fail") && !onError.equals("skip")) {
            throw invalid(ON_ERROR, "is '%s'. Use \"fail\" or \"skip\".".formatted(Wording.brief(onError)));
        }
        Set<String> features =
                set(options, EXCLUDE, "feature names", item -> item instanceof String name ? name : null);
        for (String feature : features) {
            if (Keys.ALL.contains(feature)) {
                throw invalid(EXCLUDE, "names '%s', which every LeRobot table has. Remove it.".formatted(feature));
            }
        }
        return new ImportOptions(
                onError.equals("skip"), features, set(options, EXCLUDE_EPISODES, "episode numbers", Keys::wholeNumber));
    }

    static WindrowException invalid(String option, String problem) {
        return WindrowException.field(
                ErrorCode.INVALID_REQUEST, "/options/" + option, "options.%s %s".formatted(option, problem));
    }

    private static <T> Set<T> set(
            Map<String, Object> options, String option, String wanted, Function<Object, @Nullable T> reader) {
        Object given = options.getOrDefault(option, List.of());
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
