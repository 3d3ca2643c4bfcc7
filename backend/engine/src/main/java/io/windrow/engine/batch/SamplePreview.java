package io.windrow.engine.batch;

import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.Depth;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.Pictures;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.ValueWriter;
import io.windrow.engine.value.Wording;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Shows one planned row to a person: its values as JSON, and its frames as image files. */
public final class SamplePreview {
    private static final int MAX_COLUMN_BYTES = 1 << 22;

    private final ColumnCache cache;
    private final FrameReader frames;

    /** Gives the URL at which a frame of the sample can be fetched. */
    public interface FrameLinks {
        String url(String column, int step);
    }

    public SamplePreview(ColumnCache cache, FrameReader frames) {
        this.cache = cache;
        this.frames = frames;
    }

    /** The same fields as the Arrow row has, with a URL in place of each frame. */
    public ObjectNode toJson(List<OutputColumn> row, FrameLinks links) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        WidePlans.load(row, cache);
        for (OutputColumn output : row) {
            if (output instanceof OutputColumn.Computed) {
                json.set(output.name(), JsonRows.values(output, cache).apply(0));
            } else if (output instanceof OutputColumn.Floats floats) {
                json.set(output.name(), JsonRows.values(floats.asLists(), cache).apply(0));
            } else if (output instanceof OutputColumn.Mask mask) {
                ArrayNode bits = json.putArray(output.name());
                IntStream.range(0, mask.steps())
                        .forEach(step -> bits.add(mask.bits().get(step)));
            } else {
                json.set(output.name(), values((OutputColumn.Stored) output, links));
            }
        }
        return json;
    }

    private JsonNode values(OutputColumn.Stored stored, FrameLinks links) {
        Column column = stored.read().column();
        Slots slots = new Slots(stored, cache);
        ArrayNode values = JsonNodeFactory.instance.arrayNode();
        long bytes = 0;
        for (int slot = 0; slot < slots.count(); slot++) {
            bytes += column.isCamera() ? 0 : slots.cell(slot).limit();
            if (bytes > MAX_COLUMN_BYTES) {
                throw new WindrowException(
                        ErrorCode.TOO_LARGE,
                        "Column '%s' of this sample has more than %d MiB, too much for JSON. Fetch it as a batch."
                                .formatted(column.name(), MAX_COLUMN_BYTES >> 20));
            }
            values.add(
                    column.isCamera()
                            ? JsonNodeFactory.instance.stringNode(links.url(stored.name(), slot))
                            : ValueWriter.toJson(slots.value(slot), 0, column.type()));
        }
        return stored.steps() == OutputColumn.Stored.NO_AXIS ? values.get(0) : values;
    }

    /** A frame as a file, with its media type. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record FrameFile(String mediaType, byte[] bytes) {}

    /** One frame of the row with exactly a batch's values: a PNG, or for floats a TIFF. */
    public FrameFile exactFrame(List<OutputColumn> row, String name, int step) {
        OutputColumn.Stored camera = camera(row, name, step);
        Depth depth = camera.read().depth();
        return new FrameFile(
                depth != null && depth.needsTiff() ? "image/tiff" : "image/png",
                encoded(camera, depth == null ? Pictures::png : depth::file));
    }

    /** One frame of the row as RGB, given to an encoder such as {@link Pictures#jpeg}. Depth is in a colour scale. */
    public byte[] frame(List<OutputColumn> row, String name, int step, FrameReader.PictureUse<byte[]> encoder) {
        OutputColumn.Stored camera = camera(row, name, step);
        ColumnRead coloured =
                camera.read().withDepth(camera.read().pixels().inColours().depth());
        return encoded(new OutputColumn.Stored(name, coloured, 1, camera.rowIds()), encoder);
    }

    private byte[] encoded(OutputColumn.Stored camera, FrameReader.PictureUse<byte[]> encoder) {
        return new Slots(camera, cache).pictures(frames::inspect, encoder).get(0);
    }

    private static OutputColumn.Stored camera(List<OutputColumn> row, String name, int step) {
        return row.stream()
                .flatMap(output -> output instanceof OutputColumn.Stored stored ? Stream.of(stored) : Stream.empty())
                .filter(stored ->
                        stored.name().equals(name) && stored.read().column().isCamera())
                .filter(stored -> step >= 0 && step < stored.rowIds().length)
                .findFirst()
                .orElseThrow(() -> new WindrowException(
                        ErrorCode.NOT_FOUND,
                        "The sample has no camera '%s' with a step %d. Use a URL from the sample's JSON."
                                .formatted(Wording.brief(name), step)))
                .slot(step);
    }
}
