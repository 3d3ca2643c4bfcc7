package io.windrow.engine.batch;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.Depth;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameRef;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.Digest;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Tells which of a table's cameras hold depth. An image says so itself, and a video needs the table's features. */
public final class Depths {
    private static final Depth.Codes LEROBOT_DEFAULTS = new Depth.Codes(0.01, 10, 3.5, true);

    private Depths() {}

    /** Judges a camera by its first picture. Null for a camera of colours. */
    public static @Nullable Depth of(TableSnapshot table, Column camera, CacheFolder cache, FrameReader frames) {
        Optional<TableSnapshot.KnownPictures> known = table.knownPictures(camera.name());
        if (known.isPresent()) {
            return known.get().depth();
        }
        if (camera.content() == Column.Content.VIDEO) {
            return ofVideo(declared(table.robot(), camera.name()));
        }
        ByteBuffer valueBytes = cache.get("depth-" + Digest.of(table.identity(), camera.name()), () -> {
            Depth first = ofFirstImage(table, camera, frames);
            return ByteBuffer.wrap(new byte[] {(byte) (first == null ? 0 : first.valueBytes())});
        });
        return valueBytes.get(0) == 0
                ? null
                : inDeclaredUnit(
                        valueBytes.get(0) == Float.BYTES ? Depth.METRES : Depth.MILLIMETRES, table, camera.name());
    }

    /** Judges one of a camera's pictures. */
    public static @Nullable Depth of(TableSnapshot table, String camera, FrameRef picture, FrameReader frames) {
        if (!picture.isStill()) {
            return ofVideo(declared(table.robot(), camera));
        }
        Depth depth = frames.depth(picture.source());
        return depth == null ? null : inDeclaredUnit(depth, table, camera);
    }

    /** LeRobot's depth video has 12 bits. One of 8 bits that is marked as depth only shows it, and is served as it is. */
    public static @Nullable Depth ofVideo(JsonNode info) {
        boolean isMarked = info.path("is_depth_map").asBoolean(false)
                || info.path("video.is_depth_map").asBoolean(false);
        if (!isMarked || !info.path("video.pix_fmt").asString("gray12le").contains("12")) {
            return null;
        }
        return Depth.ofCodes(new Depth.Codes(
                info.path("video.depth_min").asDouble(LEROBOT_DEFAULTS.nearest()),
                info.path("video.depth_max").asDouble(LEROBOT_DEFAULTS.farthest()),
                info.path("video.shift").asDouble(LEROBOT_DEFAULTS.shift()),
                info.path("video.use_log").asBoolean(LEROBOT_DEFAULTS.isLogarithmic())));
    }

    private static @Nullable Depth ofFirstImage(TableSnapshot table, Column camera, FrameReader frames) {
        try (RowCursor rows = table.scan(Scan.of(List.of(camera.name())))) {
            while (rows.next()) {
                FrameRef picture = InlinePictures.pictureIn(rows.row(), camera.type(), table.blobs());
                try {
                    if (picture != null && picture.isStill()) {
                        return frames.depth(picture.source());
                    }
                } catch (WindrowException e) {
                    // A damaged picture says nothing. The pin reports it if a sample needs it.
                    if (e.code() != ErrorCode.INVALID_MEDIA) {
                        throw e;
                    }
                }
            }
        }
        return null;
    }

    private static Depth inDeclaredUnit(Depth depth, TableSnapshot table, String camera) {
        String unit = declared(table.robot(), camera).path("depth_unit").asString("");
        return unit.matches("mm?") ? depth.in(unit) : depth;
    }

    /** All that a recording and its table say of a camera's pictures, under either of LeRobot's two names. */
    private static JsonNode declared(JsonNode robot, String camera) {
        ObjectNode info = JsonNodeFactory.instance.objectNode();
        for (JsonNode features : List.of(robot.path("source").path("features"), robot.path("features"))) {
            Stream.of("video_info", "info")
                    .forEach(name -> features.path(camera).path(name).forEachEntry(info::set));
        }
        return info;
    }
}
