package io.windrow.engine.export;

import io.windrow.engine.table.RobotFeatures;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** GR00T's {@code modality.json}, which says what the features and their dimensions are. */
record Modality(List<RobotFeature> features, Declarations declarations) {
    private static final String STATE = "observation.state";
    private static final String ACTION = "action";
    private static final String IMAGES = "observation.images.";
    private static final String ANNOTATION = "annotation.";
    private static final Pattern SIDE = Pattern.compile("(?<![a-z])(left|right)(?![a-z])");
    private static final Pattern GRIPPER = Pattern.compile("grip|finger");

    /** The recording's own, without the entries of features that are left out. */
    ObjectNode narrowed(ObjectNode recorded) {
        Set<String> written = new HashSet<>(LeRobotExport.COUNTERS);
        written.add(LeRobotExport.TIMESTAMP);
        features.forEach(feature -> written.add(feature.name()));
        ObjectNode modality = recorded.deepCopy();
        modality.forEachEntry((kind, entries) -> {
            if (entries instanceof ObjectNode named) {
                named.properties().removeIf(entry -> {
                    String feature =
                            entry.getValue().path("original_key").asString(defaultFeature(kind, entry.getKey()));
                    return declarations.recorded(feature).isObject() && !written.contains(feature);
                });
            }
        });
        return modality;
    }

    private static String defaultFeature(String kind, String name) {
        return switch (kind) {
            case "state" -> STATE;
            case ACTION -> ACTION;
            case "video" -> IMAGES + name;
            default -> kind + "." + name;
        };
    }

    /** One made from the names of the features and of their dimensions. */
    ObjectNode made(Predicate<RobotFeature> holdsTaskNumbers) {
        ObjectNode modality = JsonNodeFactory.instance.objectNode();
        ObjectNode state = modality.putObject("state");
        ObjectNode action = modality.putObject(ACTION);
        ObjectNode video = modality.putObject("video");
        ObjectNode annotation = modality.putObject("annotation");
        annotation.putObject("human.task_description").put("original_key", "task_index");
        for (RobotFeature feature : features) {
            String name = feature.name();
            boolean isVector = feature.read().column().isNumeric()
                    && feature.shape().size() == 1
                    && feature.shape().get(0) > 0;
            if (feature.isVideo()) {
                entry(video, StringUtils.removeStart(name, IMAGES)).put("original_key", name);
            } else if (holdsTaskNumbers.test(feature)) {
                annotation.putObject(StringUtils.removeStart(name, ANNOTATION)).put("original_key", name);
            } else if (isVector && name.matches("(?s)actions?(\\..*)?")) {
                addGroups(action, feature, name.replaceFirst("^actions?\\.?", ""));
            } else if (isVector && name.matches("(?s)state|(observation|state)\\..*")) {
                addGroups(state, feature, name.replaceFirst("^(observation\\.)?(state$|state\\.)?", ""));
            }
        }
        return modality;
    }

    /** A feature with a name of its own is one group. The main state and action are cut where the side or the part changes. */
    private void addGroups(ObjectNode groups, RobotFeature feature, String ownName) {
        int width = feature.shape().get(0);
        List<String> names =
                RobotFeatures.dimensionNames(declarations.values(feature.name(), feature.dtype(), feature.shape()));
        IntFunction<String> groupOf =
                dim -> ownName.isEmpty() ? partOf(names.size() == width ? names.get(dim) : "") : ownName;
        int start = 0;
        for (int end = 1; end <= width; end++) {
            if (end == width || !groupOf.apply(end).equals(groupOf.apply(start))) {
                entry(groups, groupOf.apply(start))
                        .put("start", start)
                        .put("end", end)
                        .put("original_key", feature.name());
                start = end;
            }
        }
    }

    private static String partOf(String dimension) {
        String name = dimension.toLowerCase(Locale.ROOT);
        Matcher side = SIDE.matcher(name);
        return (side.find() ? side.group() + "_" : "") + (GRIPPER.matcher(name).find() ? "gripper" : "joints");
    }

    /** A name that is taken gets a number. GR00T joins names with dots, so they have none. */
    private static ObjectNode entry(ObjectNode entries, String wanted) {
        String plain = wanted.replace('.', '_');
        String name = plain;
        for (int number = 2; entries.has(name); number++) {
            name = plain + "_" + number;
        }
        return entries.putObject(name);
    }
}
