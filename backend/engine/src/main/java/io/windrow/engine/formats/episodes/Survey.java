package io.windrow.engine.formats.episodes;

import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.formats.contract.Notes;
import io.windrow.engine.formats.contract.Reading;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.table.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out which arrays become columns, and of what type, from the episodes that it has been shown. */
final class Survey {
    /** Nested lists of more numbers than this make a table too slow to write and to read. */
    private static final int MOST_NUMBERS = 65_536;

    /** A fact is repeated on every row, and served with every sample. A simulator's whole scene is too long for that. */
    private static final int LONGEST_FACT = 4096;

    private final EpisodeOptions options;
    private final FrameReader media;
    private final boolean isThorough;
    private final Set<String> storedAsNumbers;
    private final Map<String, Feature> features = new LinkedHashMap<>();
    private final Map<String, String> unusable = new TreeMap<>();
    private final Set<String> named = new HashSet<>();
    private final Set<String> usedExclusions = new HashSet<>();

    /** For each array, the episodes whose length it has, less those whose length it has not. */
    private final Map<String, Integer> votes = new TreeMap<>();

    private long episodes;

    Survey(Reading reading, EpisodeOptions options, FrameReader media) {
        this.options = options;
        this.media = media;
        this.isThorough = !reading.mayGuess();
        this.storedAsNumbers = reading.target().columns().stream()
                .filter(Column::isNumeric)
                .map(Column::name)
                .collect(Collectors.toSet());
    }

    void add(Episode episode) throws IOException {
        Map<String, Feature> found = new LinkedHashMap<>();
        Map<String, String> leftOut = new HashMap<>(episode.leftOut());
        leftOut.keySet().removeIf(this::isExcluded);
        List<StepArray> arrays = episode.arrays().stream()
                .filter(array -> !isExcluded(array.name()))
                .toList();
        for (StepArray array : arrays) {
            try {
                String problem = problemOf(array);
                if (problem != null) {
                    leftOut.put(array.name(), problem);
                } else if (array.fits(episode.length()) && found.put(array.name(), featureOf(array, episode)) != null) {
                    throw new Damage("two arrays or attributes have this name");
                }
            } catch (Damage e) {
                throw e.in("'" + array.name() + "'");
            }
        }
        // Nothing is kept of an episode until all of it has been looked at, since it may be damaged.
        unusable.putAll(leftOut);
        found.forEach((name, feature) -> features.merge(name, feature, Feature::with));
        arrays.forEach(array -> votes.merge(array.name(), array.fits(episode.length()) ? 1 : -1, Integer::sum));
        episodes++;
    }

    /** An array that the table has as numbers stays so, even if these episodes of it look like pictures. */
    private Feature featureOf(StepArray array, Episode episode) throws IOException {
        return storedAsNumbers.contains(options.columnOf(array.name()))
                ? Feature.values(array)
                : Feature.of(array, isThorough ? episode.length() : 1, media);
    }

    long episodes() {
        return episodes;
    }

    /** The arrays that become columns, by name. */
    Map<String, Feature> features() {
        Map<String, Feature> kept = new LinkedHashMap<>(features);
        kept.keySet().removeAll(leftOut().keySet());
        return kept;
    }

    /** Warns of what is left out and has not been named yet, with one warning for each reason. */
    void warn(Notes notes) {
        Map<String, List<String>> byReason = new LinkedHashMap<>();
        leftOut().forEach((name, why) -> {
            if (named.add(name)) {
                byReason.computeIfAbsent(why, unused -> new ArrayList<>()).add("'" + name + "'");
            }
        });
        byReason.forEach((why, names) -> notes.warn(
                "FEATURE_LEFT_OUT",
                "%s is left out, since %s.%s"
                        .formatted(
                                names.get(0),
                                why,
                                names.size() == 1
                                        ? ""
                                        : " The same goes for %s."
                                                .formatted(String.join(", ", names.subList(1, names.size()))))));
    }

    /** The entries of the {@code exclude} option that have matched no array. */
    List<String> idleExclusions() {
        return options.exclude().stream()
                .filter(name -> !usedExclusions.contains(name))
                .toList();
    }

    private Map<String, String> leftOut() {
        Map<String, String> reasons = new TreeMap<>(unusable);
        votes.forEach((name, vote) -> {
            if (vote < 0) {
                reasons.putIfAbsent(name, "it is not as long as its episode");
            }
        });
        features.forEach((name, feature) -> {
            if (StepArray.count(feature.column().shape()) > MOST_NUMBERS) {
                reasons.put(
                        name,
                        "a step has the shape %s, which is more than %d numbers and is not a picture of whole numbers from 0 to 255"
                                .formatted(feature.column().shape(), MOST_NUMBERS));
            }
        });
        return reasons;
    }

    private boolean isExcluded(String array) {
        options.exclusionOf(array).ifPresent(usedExclusions::add);
        return options.exclusionOf(array).isPresent();
    }

    private static @Nullable String problemOf(StepArray array) throws IOException {
        if (array.shape().contains(0)) {
            return "it has no values";
        } else if (array.element() == Element.BYTES && !array.shape().isEmpty()) {
            return "it has several texts or pictures in a step";
        } else if (array.length() == StepArray.EVERY_STEP
                && array.reader().read(0).remaining() > LONGEST_FACT) {
            return "it has more than %d bytes, and would be repeated on every row".formatted(LONGEST_FACT);
        }
        return null;
    }
}
