package io.windrow.engine.formats.lerobot.survey;

import io.windrow.engine.formats.lerobot.folder.Feature;
import io.windrow.engine.formats.lerobot.folder.Findings;
import io.windrow.engine.formats.lerobot.folder.Recording;
import io.windrow.engine.media.Depth;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.Keys;
import io.windrow.engine.table.convert.Widening;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * The table's columns, as the data has them.
 *
 * @param episodes the episodes whose rows fit the columns
 * @param sizes the size of each camera's first picture
 */
public record TableLayout(List<Column> columns, List<SurveyedEpisode> episodes, Map<String, FrameSize> sizes) {
    /** The keys that do not vary in type, in the order in which a row is filled. */
    public static final List<Column> NUMBERS_AND_TASK = List.of(
            Column.of(Keys.FRAME, DataTypes.BIGINT()),
            Column.of(Keys.EPISODE, DataTypes.BIGINT()),
            Column.of(Keys.INDEX, DataTypes.BIGINT()),
            Column.of(Keys.TASK_INDEX, DataTypes.BIGINT()),
            Column.of(Keys.TASK, DataTypes.STRING()));

    public static TableLayout of(Recording recording, List<SurveyedEpisode> surveyed, Findings findings) {
        List<SurveyedEpisode> episodes = new ArrayList<>(surveyed);
        Map<String, Column> found = mergeTypes(episodes, findings);
        found.replaceAll(
                (name, column) -> withShape(column, recording.info().features().get(name), episodes, findings));
        findings.stopUnlessSkipping();
        if (episodes.isEmpty()) {
            throw findings.nothingToImport();
        }
        NUMBERS_AND_TASK.forEach(key -> found.put(key.name(), key));
        recording.cameras().forEach(camera -> found.put(camera, videoColumn(camera)));
        List<Column> columns = new ArrayList<>();
        for (Feature feature : recording.info().features().values()) {
            Column column = found.remove(feature.name());
            if (column != null) {
                columns.add(column);
            } else if (feature.content() != Column.Content.VIDEO
                    && !recording.excludedFeatures().contains(feature.name())) {
                findings.warn(
                        "FEATURE_LEFT_OUT",
                        "Feature '%s' is declared, but no data file has it.".formatted(feature.name()));
            }
        }
        columns.addAll(found.values());
        return new TableLayout(columns, episodes, sizes(episodes, findings));
    }

    /** The cameras of images that hold depth. */
    public Map<String, Depth> depths() {
        return episodes.isEmpty() ? Map.of() : episodes.get(0).contents().depths();
    }

    public static Column videoColumn(String camera) {
        return Column.of(camera, DataTypes.BLOB()).withContent(Column.Content.VIDEO);
    }

    private static Map<String, Column> mergeTypes(List<SurveyedEpisode> episodes, Findings findings) {
        Map<String, Column> merged = new LinkedHashMap<>();
        episodes.removeIf(episode -> {
            Map<String, Column> widened = new LinkedHashMap<>();
            for (Column column : episode.contents().columns()) {
                Column known = merged.getOrDefault(column.name(), column);
                Column common = known.equals(column) ? known : Widening.common(known, column);
                if (common == null) {
                    findings.fault(
                            episode.number(),
                            "'%s' is %s in '%s' and %s in earlier episodes, and no type holds both."
                                    .formatted(
                                            column.name(),
                                            column.type().asSQLString(),
                                            episode.dataPath(),
                                            known.type().asSQLString()));
                    return true;
                }
                widened.put(column.name(), common);
            }
            merged.putAll(widened);
            return false;
        });
        for (SurveyedEpisode episode : episodes) {
            if (episode.contents().columns().size() < merged.size()) {
                Set<String> lacking = new LinkedHashSet<>(merged.keySet());
                episode.contents().columns().forEach(column -> lacking.remove(column.name()));
                findings.warn(
                        "FEATURE_PARTLY_MISSING",
                        "Some episodes lack columns that others have, and get nulls.",
                        episode.number(),
                        Wording.names(lacking) + ".");
            }
        }
        return merged;
    }

    /**
     * Gives a column its shape. If all rows agree, their shape wins. Otherwise the declared shape wins, and episodes
     * that differ are removed.
     */
    private static Column withShape(
            Column column, @Nullable Feature feature, List<SurveyedEpisode> episodes, Findings findings) {
        if (feature == null || feature.shape().isEmpty() || column.isCamera()) {
            return column;
        }
        List<Integer> declared = feature.shape();
        if (!Shapes.isTensor(column.type())) {
            if (column.type().is(DataTypeFamily.NUMERIC) && declared.stream().anyMatch(length -> length > 1)) {
                warnOfShape(feature, "one number", findings);
            }
            return column;
        }
        List<List<Integer>> shapes = episodes.stream()
                .map(episode -> episode.contents().shapes().get(column.name()))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        if (shapes.isEmpty()) {
            return column;
        }
        List<Integer> first = shapes.get(0);
        if (shapes.size() == 1 && !first.contains(Column.RAGGED) && !Shapes.fits(first, declared)) {
            warnOfShape(feature, Shapes.describe(first), findings);
            return column.withShape(first);
        }
        episodes.removeIf(episode -> {
            List<Integer> shape = episode.contents().shapes().get(column.name());
            if (shape == null || Shapes.fits(shape, declared)) {
                return false;
            }
            findings.fault(
                    episode.number(),
                    "'%s' is declared with %s, but has %s in '%s', and not every row agrees."
                            .formatted(
                                    column.name(),
                                    Shapes.describe(declared),
                                    Shapes.describe(shape),
                                    episode.dataPath()));
            return true;
        });
        return column.withShape(declared);
    }

    private static void warnOfShape(Feature feature, String found, Findings findings) {
        findings.warn(
                "SHAPE_DIFFERS",
                "Feature '%s' is declared with %s, but every row has %s, which the table takes."
                        .formatted(feature.name(), Shapes.describe(feature.shape()), found));
    }

    private static Map<String, FrameSize> sizes(List<SurveyedEpisode> episodes, Findings findings) {
        Map<String, FrameSize> sizes = new HashMap<>();
        for (SurveyedEpisode episode : episodes) {
            episode.contents().sizes().forEach((camera, size) -> {
                FrameSize first = sizes.putIfAbsent(camera, size);
                if (first != null && !first.equals(size)) {
                    findings.warn(
                            "FRAME_SIZES_DIFFER",
                            "Camera '%s' is not always %s, so a dataset must resize it.".formatted(camera, first),
                            episode.number(),
                            size + ".");
                }
            });
        }
        return sizes;
    }
}
