package io.windrow.engine.windows;

import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.batch.Fill;
import io.windrow.engine.batch.InlinePictures;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.PixelSettings;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.paimon.types.DataTypeRoot;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Checks {@code pad_values}, {@code null_values} and {@code images}. */
final class ColumnSettingsReader {
    private final WindowsSpec spec;
    private final SpecNode at;
    private final KnownColumns known;
    private final ServedColumns served;
    private final SpecChecker.DepthFinder depths;

    ColumnSettingsReader(
            WindowsSpec spec, SpecNode at, KnownColumns known, ServedColumns served, SpecChecker.DepthFinder depths) {
        this.depths = depths;
        this.spec = spec;
        this.at = at;
        this.known = known;
        this.served = served;
    }

    Map<String, ColumnRead> read() {
        Map<String, JsonNode> pads = served.settings(spec.padValues(), at.field("pad_values"));
        Map<String, JsonNode> nulls = served.settings(spec.nullValues(), at.field("null_values"));
        Map<String, WindowsSpec.ImageSettings> images = served.settings(spec.images(), at.field("images"));
        Map<String, ColumnRead> reads = new HashMap<>();
        for (String name : served.names()) {
            Column column = known.column(name);
            WindowsSpec.ImageSettings image = images.get(name);
            SpecNode imageAt = at.field("images").field(name);
            if (image != null && !column.type().is(DataTypeRoot.BLOB) && !InlinePictures.fit(column.type())) {
                imageAt.reject(
                        "is set for a column of type %s. Name a camera, or a column of image files: blobs, binary, or structs of bytes and path."
                                .formatted(Types.describe(column.type())));
            } else if (image != null && !column.isCamera()) {
                // A table may not say which bytes are pictures; naming one here does.
                column = column.withContent(Column.Content.IMAGE);
            }
            PixelSettings whole =
                    PixelSettings.NONE.withDepth(column.isCamera() ? depths.of(known.table(), column) : null);
            PixelSettings pixels = image == null ? whole : pixels(image, imageAt, whole);
            Fill pad = fill(pads.get(name), at.field("pad_values").field(name), column);
            reads.put(
                    name,
                    new ColumnRead(
                            known.table(),
                            column,
                            pad,
                            fill(nulls.get(name), at.field("null_values").field(name), column),
                            pixels,
                            ColumnRead.NO_FRAMES,
                            List.of()));
        }
        return reads;
    }

    private static @Nullable Fill fill(@Nullable JsonNode value, SpecNode at, Column column) {
        try {
            return value == null ? null : Fill.parse(value, column);
        } catch (IllegalArgumentException e) {
            at.expected(String.valueOf(e.getMessage()));
            return null;
        }
    }

    private static PixelSettings pixels(WindowsSpec.ImageSettings image, SpecNode at, PixelSettings whole) {
        // A version that served depth as RGB names the filter for colours, and its spec must still pin.
        if (image.filter() != null
                && !List.of(PixelSettings.FILTER, whole.filter()).contains(image.filter())) {
            at.field("filter").expected(whole.filter() + ", the only filter, or nothing");
        }
        List<Integer> crop = image.crop();
        List<Integer> resize = image.resize();
        if (crop != null && crop.size() != 4) {
            at.field("crop").expected("[top, left, height, width]");
        } else if (crop != null) {
            IntStream.of(2, 3)
                    .filter(side -> crop.get(side) == 0)
                    .forEach(side -> at.field("crop")
                            .item(side)
                            .expected("a whole number from 1 to " + WindowsSpec.LONGEST_SIDE));
        }
        if (resize != null && resize.size() != 2) {
            at.field("resize").expected("[height, width]");
        }
        return !at.isSound()
                ? whole
                : new PixelSettings(
                        crop == null
                                ? null
                                : new PixelSettings.Crop(crop.get(0), crop.get(1), crop.get(2), crop.get(3)),
                        resize == null ? null : new FrameSize(resize.get(0), resize.get(1)),
                        whole.depth());
    }
}
