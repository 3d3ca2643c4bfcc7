package io.windrow.engine.formats.rlds;

import io.windrow.engine.formats.episodes.Element;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.EnumUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What {@code features.json} says that a record holds. */
final class Features {
    private static final String STEPS = "steps/";

    private final List<Leaf> leaves = new ArrayList<>();
    private final Map<String, String> leftOut = new TreeMap<>();

    /** How a record holds a tensor's values: as numbers in one list, or as the bytes of each step. */
    enum Encoding {
        NONE,
        BYTES,
        ZLIB
    }

    /** A feature with values, under its key in the record. */
    record Leaf(String key, Element element, List<Integer> shape, Encoding encoding) {
        boolean isStep() {
            return key.startsWith(STEPS);
        }

        String name() {
            return nameOf(key);
        }
    }

    static Features read(Source source, String path) throws IOException {
        Features features = new Features();
        try {
            JsonMapper.shared()
                    .readTree(source.fetch(path))
                    .at("/featuresDict/features")
                    .forEachEntry((key, feature) ->
                            features.add(key, key.equals("steps") ? feature.at("/sequence/feature") : feature));
        } catch (JacksonException e) {
            throw Source.invalid("'%s' cannot be read: %s. Replace it with a sound copy."
                    .formatted(path, Wording.brief(e.getOriginalMessage())));
        }
        if (features.leaves.stream().noneMatch(Leaf::isStep)) {
            throw Source.invalid(
                    "'%s' describes no sequence named 'steps', so this is not an RLDS dataset. Name one that is, or save its rows as Parquet."
                            .formatted(path));
        }
        return features;
    }

    List<Leaf> leaves() {
        return leaves;
    }

    Map<String, String> leftOut() {
        return leftOut;
    }

    private void add(String key, JsonNode feature) {
        if (feature.has("featuresDict")) {
            feature.at("/featuresDict/features").forEachEntry((name, inner) -> add(key + "/" + name, inner));
        } else if (feature.has("tensor")) {
            addTensor(key, feature.path("tensor"));
        } else if (feature.has("classLabel")) {
            leaves.add(new Leaf(key, Element.INT64, List.of(), Encoding.NONE));
        } else if (feature.has("text")
                || feature.at("/image/dtype").asString("").matches("uint8|uint16")) {
            leaves.add(new Leaf(key, Element.BYTES, List.of(), Encoding.NONE));
        } else {
            leftOut.put(
                    nameOf(key),
                    feature.has("image")
                            ? "its pictures are floats packed into the channels of a PNG"
                            : "it is not a tensor, a text or a picture");
        }
    }

    private void addTensor(String key, JsonNode tensor) {
        String dtype = tensor.path("dtype").asString("");
        Element element = dtype.matches("string|object|str")
                ? Element.BYTES
                : Element.named(dtype).orElse(null);
        List<Integer> shape = tensor.at("/shape/dimensions")
                .valueStream()
                .map(length -> length.asInt(-1))
                .toList();
        Encoding encoding = EnumUtils.getEnumIgnoreCase(
                Encoding.class, tensor.path("encoding").asString("none"));
        if (element == null || encoding == null) {
            leftOut.put(nameOf(key), "its type or its encoding is unknown");
        } else if (shape.stream().anyMatch(length -> length < 1)) {
            leftOut.put(nameOf(key), shape.contains(0) ? "it has no values" : "its shape is not fixed");
        } else {
            leaves.add(new Leaf(key, element, shape, encoding));
        }
    }

    private static String nameOf(String key) {
        return (key.startsWith(STEPS) ? key.substring(STEPS.length()) : key).replace('/', '.');
    }
}
