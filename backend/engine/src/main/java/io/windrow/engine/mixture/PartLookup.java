package io.windrow.engine.mixture;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.kind.Group;
import io.windrow.engine.kind.Lookup;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.value.Wording;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Finds rows in a mixture's parts. Each key names its part. */
record PartLookup(List<Part> all, Set<String> served, ColumnCache cache) implements Lookup {
    @Override
    public BatchSource find(List<JsonNode> keys, @Nullable List<String> columns) {
        List<Part> ofKeys = IntStream.range(0, keys.size())
                .mapToObj(i -> partOf(keys.get(i), i))
                .toList();
        List<Part> parts =
                keys.isEmpty() ? all.subList(0, 1) : ofKeys.stream().distinct().toList();
        int[] partOfRow = ofKeys.stream().mapToInt(parts::indexOf).toArray();
        List<BatchSource> found = parts.stream()
                .map(part -> part.samples()
                        .lookup()
                        .orElseThrow()
                        .find(
                                IntStream.range(0, keys.size())
                                        .filter(i -> part.equals(ofKeys.get(i)))
                                        .mapToObj(i -> inner(part, keys.get(i)))
                                        .toList(),
                                columns == null
                                        ? null
                                        : columns.stream()
                                                .filter(name -> !name.equals(Group.PART))
                                                .map(part::inner)
                                                .toList()))
                .toList();
        return BatchSource.of(keys.size(), (first, count) -> {
            int[] own = Arrays.copyOfRange(partOfRow, (int) first, (int) first + count);
            PartPlans plans = new PartPlans(
                    parts,
                    own,
                    part -> found.get(part)
                            .plan(
                                    Arrays.stream(partOfRow)
                                            .limit(first)
                                            .filter(each -> each == part)
                                            .count(),
                                    (int) Arrays.stream(own)
                                            .filter(each -> each == part)
                                            .count()),
                    cache);
            List<String> names = plans.shared()
                    .filter(name -> columns != null
                            || served.contains(name)
                            || (!keys.isEmpty() && keys.get(0).has(name)))
                    .toList();
            for (String name : SpecRecords.orEmpty(columns)) {
                if (!names.contains(name) && !name.equals(Group.PART)) {
                    throw WindrowException.field(
                            ErrorCode.INVALID_REQUEST,
                            "/columns",
                            "The parts store '%s' with different types or shapes. Look up each part's rows in a request of its own."
                                    .formatted(Wording.brief(name)));
                }
            }
            return Stream.concat(Stream.of(plans.partNames()), names.stream().map(plans::column))
                    .toList();
        });
    }

    private Part partOf(JsonNode key, int number) {
        return all.stream()
                .filter(part -> key.path(Group.PART).isString()
                        && part.name().equals(key.path(Group.PART).asString()))
                .findFirst()
                .orElseThrow(() -> WindrowException.field(
                        ErrorCode.INVALID_REQUEST,
                        "/keys/" + number,
                        "Key %d is %s. In a mixture, give it a %s that is one of %s."
                                .formatted(
                                        number,
                                        Wording.brief(key),
                                        Group.PART,
                                        Wording.names(
                                                all.stream().map(Part::name).toList()))));
    }

    private static JsonNode inner(Part part, JsonNode key) {
        ObjectNode own = JsonNodeFactory.instance.objectNode();
        key.forEachEntry((name, value) -> own.set(part.inner(name), value));
        return own.without(Group.PART);
    }
}
