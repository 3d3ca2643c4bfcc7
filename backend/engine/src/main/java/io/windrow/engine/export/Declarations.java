package io.windrow.engine.export;

import io.windrow.engine.media.Depth;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.RobotFeatures;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Writes the {@code features} of an export's {@code info.json}. LeRobot merges only datasets whose declarations are
 * equal, so each is copied from the recording, and corrected only where the export differs.
 */
final class Declarations {
    private static final int CHANNELS = 3;

    /** These describe the original encoder's settings, so they are removed when a video is encoded again. */
    private static final List<String> ENCODER_KEYS =
            List.of("video.g", "video.crf", "video.preset", "video.fast_decode", "video.extra_options");

    private final JsonNode robot;
    private final JsonNode rate;

    /** {@code robot} is the table's LeRobot metadata. */
    Declarations(JsonNode robot, double fps) {
        this.robot = robot;
        JsonNodeFactory json = JsonNodeFactory.instance;
        this.rate = fps == Math.rint(fps) ? json.numberNode((long) fps) : json.numberNode(fps);
    }

    JsonNode rate() {
        return rate;
    }

    /**
     * A feature's declaration in the original recording, or else the table's copy of it. A missing node if it was not
     * declared.
     */
    JsonNode recorded(String name) {
        JsonNode spelt = robot.path("source").path("features").path(name);
        return spelt.isObject() ? spelt : robot.path("features").path(name);
    }

    boolean timestampIsDouble() {
        return recorded(LeRobotExport.TIMESTAMP).path("dtype").asString("").equals("float64");
    }

    ObjectNode values(String name, String dtype, List<Integer> shape) {
        ObjectNode feature = copyOf(name);
        if (!family(feature.path("dtype").asString("")).equals(family(dtype))) {
            feature.put("dtype", dtype);
        }
        if (!shapeOf(feature).equals(shape)) {
            shape.forEach(feature.putArray("shape")::add);
            JsonNode names = robot.path("features").path(name).path("names");
            feature.set("names", names.isArray() ? names : feature.nullNode());
        }
        return feature;
    }

    /** @param files null for a camera that is stored as images */
    ObjectNode camera(RobotFeature camera, @Nullable CameraFiles files) {
        int height = camera.shape().get(0);
        int width = camera.shape().get(1);
        ObjectNode feature = copyOf(camera.name());
        Depth depth = camera.read().depth();
        // A video of 8 bits that was marked as depth is served as RGB, so it loses its mark.
        if (!feature.path("dtype").asString("").equals(camera.dtype()) || (depth == null && isDepth(feature))) {
            feature.removeAll().put("dtype", camera.dtype());
            if (files != null) {
                ObjectNode info = feature.putObject("info").put("video.is_depth_map", false);
                Stream.of("video.height", "video.width", "video.channels", "video.codec", "video.fps", "has_audio")
                        .forEach(info::putNull);
            }
        }
        List<Integer> declared = shapeOf(feature);
        boolean channelsFirst = declared.size() == 3 && declared.get(0) <= CHANNELS && declared.get(2) > CHANNELS;
        List<Integer> shape = channelsFirst ? List.of(camera.shape().get(2), height, width) : camera.shape();
        shape.forEach(feature.putArray("shape")::add);
        // LeRobot's policies need the axis names, so they are added. The exception is a v3.0 recording without them,
        // because adding them would prevent a merge with it.
        boolean canMerge =
                robot.path("source").path("codebase_version").asString("").equals("v3.0");
        if (declared.size() != 3 || !(feature.hasNonNull("names") || canMerge)) {
            (channelsFirst ? List.of("channels", "height", "width") : List.of("height", "width", "channels"))
                    .forEach(feature.putArray("names")::add);
        }
        for (String spelling : List.of("info", "video_info")) {
            if (files != null && feature.path(spelling) instanceof ObjectNode info) {
                correctStream(info, height, width, files);
            }
        }
        if (depth != null) {
            RobotFeatures.declareDepth(feature, depth);
        }
        return feature;
    }

    private void correctStream(ObjectNode info, int height, int width, CameraFiles files) {
        ObjectNode found = info.objectNode()
                .put("video.height", height)
                .put("video.width", width)
                .put("video.channels", CHANNELS)
                .put("has_audio", false);
        files.codec().ifPresent(codec -> found.put("video.codec", codec.ffmpegName()));
        if (files.hasEncoded()) {
            found.put("video.pix_fmt", "yuv420p");
            info.remove(ENCODER_KEYS);
        }
        info.setAll(found.retain(info.propertyNames()));
        correctRate(info, "video.fps");
    }

    private ObjectNode copyOf(String name) {
        ObjectNode feature =
                recorded(name) instanceof ObjectNode own ? own.deepCopy() : JsonNodeFactory.instance.objectNode();
        correctRate(feature, "fps");
        return feature;
    }

    private void correctRate(ObjectNode holder, String key) {
        if (holder.has(key) && holder.path(key).asDouble(Double.NaN) != rate.asDouble()) {
            holder.set(key, rate);
        }
    }

    private static boolean isDepth(JsonNode feature) {
        return Stream.of("is_depth_map", "video.is_depth_map")
                .flatMap(key -> feature.findValues(key).stream())
                .anyMatch(flag -> flag.asBoolean(false));
    }

    /** LeRobot casts what is stored to the declared type, so the declared width and sign can stay. */
    private static String family(String dtype) {
        return dtype.replaceFirst("^u?(int|float)\\d+$", "$1");
    }

    private static List<Integer> shapeOf(JsonNode feature) {
        return feature.path("shape")
                .valueStream()
                .map(length -> length.asInt(Column.RAGGED))
                .toList();
    }
}
