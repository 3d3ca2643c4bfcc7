package io.windrow.engine.formats.lerobot;

import io.windrow.engine.batch.Depths;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.lerobot.folder.DatasetInfo;
import io.windrow.engine.formats.lerobot.folder.Feature;
import io.windrow.engine.formats.lerobot.folder.Findings;
import io.windrow.engine.formats.lerobot.folder.MetadataFile;
import io.windrow.engine.formats.lerobot.folder.Recording;
import io.windrow.engine.formats.lerobot.numbering.SourceAnnotations;
import io.windrow.engine.formats.lerobot.numbering.TableTasks;
import io.windrow.engine.formats.lerobot.survey.TableLayout;
import io.windrow.engine.formats.lerobot.video.Footage;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.media.Depth;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.Keys;
import io.windrow.engine.table.RobotFeatures;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.paimon.types.ArrayType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Builds a table's {@link Warehouse#ROBOT_OPTION}. Its {@code features} are LeRobot's declarations, corrected by the
 * data. Its {@code source} keeps the original declarations, so that an export can write them unchanged.
 */
final class RobotDescription {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final String MODALITY_PATH = "meta/modality.json";

    private RobotDescription() {}

    static String of(Recording recording, TableLayout layout, SourceAnnotations annotations, Findings findings)
            throws IOException {
        DatasetInfo info = recording.info();
        ObjectNode robot = JSON.objectNode();
        robot.set("fps", Keys.rate(info.fps()));
        robot.put("robot_type", info.json().path("robot_type").stringValueOpt().orElse(null));
        ObjectNode features = robot.putObject("features");
        for (Column column : layout.columns()) {
            Feature feature = info.features().get(column.name());
            if (feature != null) {
                features.set(column.name(), column.isCamera() ? camera(feature, layout) : values(feature, column));
            }
        }
        robot.set(TableTasks.FIELD, TableTasks.record(annotations.columns(), annotations.otherTasks(), false));
        ObjectNode source =
                robot.putObject("source").set("features", info.json().path("features"));
        source.set("codebase_version", info.json().path("codebase_version"));
        if (info.json().hasNonNull("tools")) {
            source.set("tools", info.json().path("tools"));
        }
        addModality(recording.source(), source, findings);
        return robot.toString();
    }

    /**
     * Keeps GR00T's {@code modality.json}, which names the parts of each feature. The rows do not need it, so damage
     * is only a warning.
     */
    private static void addModality(Source files, ObjectNode source, Findings findings) throws IOException {
        if (!files.exists(MODALITY_PATH)) {
            return;
        }
        try {
            MetadataFile.forEach(files, MODALITY_PATH, entry -> source.set("modality", entry.json()));
        } catch (WindrowException e) {
            if (!Findings.isFaultOfTheSource(e)) {
                throw e;
            }
            findings.warn("MODALITY_LEFT_OUT", "Exports will have no modality.json. " + e.detail());
        }
    }

    private static ObjectNode values(Feature feature, Column column) {
        boolean isScalar = !(column.type() instanceof ArrayType);
        List<Integer> shape = isScalar ? List.of(1) : column.shape().isEmpty() ? feature.shape() : column.shape();
        ObjectNode description = describe(feature, shape);
        List<String> names = dimensionNames(feature.declaration().path("names"));
        boolean namesAreStale = shape.size() == 1 && !shape.equals(feature.shape()) && names.size() != shape.get(0);
        if (names.isEmpty() || namesAreStale) {
            description.putNull("names");
        } else {
            names.forEach(description.putArray("names")::add);
        }
        return description;
    }

    /**
     * Flattens a feature's {@code names}. Writers store a list, nested lists, an object of lists, or an object from
     * name to position.
     */
    private static List<String> dimensionNames(JsonNode names) {
        if (names.isString()) {
            return List.of(names.asString());
        }
        if (names.isObject() && names.valueStream().allMatch(JsonNode::canConvertToInt)) {
            return names.propertyStream()
                    .sorted(Comparator.comparingInt(name -> name.getValue().intValue()))
                    .map(Map.Entry::getKey)
                    .toList();
        }
        return names.valueStream()
                .flatMap(part -> dimensionNames(part).stream())
                .toList();
    }

    private static ObjectNode camera(Feature feature, TableLayout layout) {
        FrameSize size = layout.sizes().get(feature.name());
        if (size == null) {
            return describe(feature, List.of());
        }
        ObjectNode description = describe(feature, List.of(size.height(), size.width(), 3));
        description.putArray("names").add("height").add("width").add("channels");
        Footage footage = layout.episodes().get(0).footage().get(feature.name());
        if (footage != null) {
            ObjectNode stream = description.putObject("info");
            for (String spelling : List.of("video_info", "info")) {
                feature.declaration().path(spelling).forEachEntry(stream::set);
            }
            stream.put("video.codec", footage.codec().ffmpegName()).set("video.fps", Keys.rate(footage.fps()));
            stream.put("video.height", size.height()).put("video.width", size.width());
        }
        Depth depth = footage == null ? layout.depths().get(feature.name()) : Depths.ofVideo(description.path("info"));
        if (depth != null) {
            String declared =
                    feature.declaration().path("info").path("depth_unit").asString(depth.unit());
            RobotFeatures.declareDepth(description, footage == null ? depth.in(declared) : depth);
        }
        return description;
    }

    private static ObjectNode describe(Feature feature, List<Integer> shape) {
        ObjectNode description = JSON.objectNode()
                .put("dtype", feature.declaration().path("dtype").asString(""));
        ArrayNode lengths = description.putArray("shape");
        shape.forEach(lengths::add);
        return description;
    }
}
