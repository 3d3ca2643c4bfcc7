package io.windrow.engine.formats.zarr;

import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.formats.contract.Notes;
import io.windrow.engine.formats.episodes.ChunkedSteps;
import io.windrow.engine.formats.episodes.Element;
import io.windrow.engine.formats.episodes.StepArray;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.memory.util.Float16;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * What an array's metadata says, in format 2 or 3.
 *
 * @param element null if the type is not a number or a boolean
 * @param keyStart and {@code separator} make a chunk's file name from its numbers
 * @param codecs in the order in which they were applied
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and its arrays never change.
record ZarrArray(
        int[] shape,
        int[] chunk,
        @Nullable Element element,
        ByteOrder order,
        JsonNode fill,
        String keyStart,
        String separator,
        List<String> codecs) {
    private static final Pattern NUMPY_TYPE = Pattern.compile("[<>|]([biuf])([1248])");
    private static final Map<String, String> KINDS = Map.of("i", "int", "u", "uint", "f", "float");
    private static final int MOST_AXES = 32;

    /** Empty if the file describes a group, or an array that is left out. */
    static Optional<StepArray> open(
            Store store, String metadata, String name, Notes notes, BiConsumer<String, String> leftOut)
            throws IOException {
        ZarrArray array;
        try {
            JsonNode json = JsonMapper.shared().readTree(Objects.requireNonNull(store.read(metadata)));
            if (json.path("node_type").asString("").equals("group")) {
                return Optional.empty();
            }
            array = metadata.endsWith(".zarray") ? format2(json) : format3(json);
        } catch (JacksonException e) {
            throw Damage.of("it is not an array's metadata", e);
        }
        Optional<String> unknown = array.codecs.stream()
                .filter(codec -> !Codecs.KNOWN.contains(codec))
                .findFirst();
        if (array.element == null || array.shape.length == 0) {
            leftOut.accept(name, "it is not an array of numbers or booleans");
        } else if (unknown.isPresent()) {
            leftOut.accept(
                    name,
                    "it is stored with '%s', which Windrow cannot read. Save it again with Blosc or Zstandard"
                            .formatted(Wording.brief(unknown.get())));
        } else {
            return Optional.of(array.steps(
                    array.element, store, metadata.substring(0, metadata.lastIndexOf('/') + 1), name, notes));
        }
        return Optional.empty();
    }

    private StepArray steps(Element type, Store store, String folder, String name, Notes notes) {
        ChunkedSteps.Chunks chunks = (start, bytes) -> {
            String path = folder
                    + keyStart
                    + IntStream.range(0, start.length)
                            .mapToObj(axis -> String.valueOf(start[axis] / chunk[axis]))
                            .collect(Collectors.joining(separator));
            byte[] stored = store.read(path);
            if (stored == null) {
                notes.warn(
                        "CHUNKS_MISSING",
                        "Some chunks of '%s' have no file, and are read as %s. zarr saves no chunk that has only this value. If the copy is incomplete instead, copy it again."
                                .formatted(name, fill.asString("0")));
                return null;
            }
            try {
                return Codecs.undo(codecs, stored, bytes);
            } catch (IOException | RuntimeException e) {
                throw Damage.of("'%s' is cut off or damaged".formatted(path), e);
            }
        };
        return new StepArray(
                name,
                type,
                IntStream.of(shape).skip(1).boxed().toList(),
                shape[0],
                new ChunkedSteps(shape, chunk, fillBytes(type), order, chunks));
    }

    private static ZarrArray format2(JsonNode json) {
        String dtype = json.path("dtype").asString("");
        Matcher type = NUMPY_TYPE.matcher(dtype);
        Element element = !type.matches()
                ? null
                : type.group(1).equals("b")
                        ? Element.BOOL
                        : Element.named(KINDS.get(type.group(1)) + 8 * Integer.parseInt(type.group(2)))
                                .orElse(null);
        List<String> codecs = new ArrayList<>();
        int[] shape = lengths(json.path("shape"));
        if (shape.length > 1 && !json.path("order").asString("").equals("C")) {
            codecs.add("order F");
        }
        json.path("filters").forEach(filter -> codecs.add(filter.path("id").asString("")));
        if (json.hasNonNull("compressor")) {
            codecs.add(json.path("compressor").path("id").asString(""));
        }
        return new ZarrArray(
                shape,
                lengths(json.path("chunks")),
                element,
                dtype.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
                json.path("fill_value"),
                "",
                json.path("dimension_separator").asString("."),
                codecs);
    }

    private static ZarrArray format3(JsonNode json) {
        List<String> codecs = new ArrayList<>();
        ByteOrder order = ByteOrder.LITTLE_ENDIAN;
        for (JsonNode codec : json.path("codecs")) {
            if (!codec.path("name").asString("").equals("bytes")) {
                codecs.add(codec.path("name").asString("").replaceFirst("^numcodecs\\.", ""));
            } else if (codec.at("/configuration/endian").asString("").equals("big")) {
                order = ByteOrder.BIG_ENDIAN;
            }
        }
        boolean hasOldKeys = json.at("/chunk_key_encoding/name").asString("").equals("v2");
        String separator =
                json.at("/chunk_key_encoding/configuration/separator").asString(hasOldKeys ? "." : "/");
        return new ZarrArray(
                lengths(json.path("shape")),
                lengths(json.at("/chunk_grid/configuration/chunk_shape")),
                Element.named(json.path("data_type").asString("")).orElse(null),
                order,
                json.path("fill_value"),
                hasOldKeys ? "" : "c" + separator,
                separator,
                codecs);
    }

    private static int[] lengths(JsonNode list) {
        if (!list.isArray()
                || list.size() > MOST_AXES
                || !list.valueStream().allMatch(length -> length.isInt() && length.intValue() >= 0)) {
            throw new Damage("'%s' is not a shape".formatted(Wording.brief(list)));
        }
        return list.valueStream().mapToInt(JsonNode::intValue).toArray();
    }

    /** JSON has no NaN or infinity, so those come as text. */
    private byte[] fillBytes(Element type) {
        if (fill.isString() && !fill.asString().matches("NaN|-?Infinity")) {
            throw new Damage("its fill value '%s' is not a number".formatted(Wording.brief(fill.asString())));
        }
        double real = fill.isString() ? Double.parseDouble(fill.asString()) : fill.asDouble(0);
        long bits = switch (type) {
            case FLOAT16 -> Float16.toFloat16((float) real);
            case FLOAT32 -> Float.floatToIntBits((float) real);
            case FLOAT64 -> Double.doubleToLongBits(real);
            default ->
                fill.isBoolean()
                        ? (fill.booleanValue() ? 1 : 0)
                        : fill.isIntegralNumber() ? fill.bigIntegerValue().longValue() : (long) real;
        };
        byte[] bytes =
                ByteBuffer.allocate(Long.BYTES).order(order).putLong(bits).array();
        int start = order == ByteOrder.BIG_ENDIAN ? Long.BYTES - type.size() : 0;
        return Arrays.copyOfRange(bytes, start, start + type.size());
    }
}
