package io.windrow.engine.mixture;

import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.value.Wording;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns that a mixture's parts share. */
final class CommonSchema {
    private CommonSchema() {}

    /** Notes where the parts disagree. With {@code columns}, keys that they do not share are left out. */
    static List<OutputField> of(List<Part> parts, @Nullable List<String> columns, SpecNode spec) {
        List<Map<String, String>> shapes =
                parts.stream().map(CommonSchema::shapes).toList();
        Predicate<String> shared = name -> shapes.get(0).containsKey(name)
                && shapes.stream()
                        .allMatch(shape -> Objects.equals(shapes.get(0).get(name), shape.get(name)));
        List<OutputField> fields = parts.get(0).fields();
        Set<String> wanted = new LinkedHashSet<>();
        if (columns != null) {
            spec.field("columns").requireSound();
            wanted.addAll(columns);
            if (wanted.isEmpty()) {
                spec.field("columns").expected("at least one column");
            }
            fields.stream()
                    .filter(field -> wanted.contains(field.name()))
                    .map(OutputField::mask)
                    .filter(Objects::nonNull)
                    .toList()
                    .forEach(wanted::add);
            fields.stream()
                    .filter(field -> field.role().equals("key"))
                    .map(OutputField::name)
                    .filter(shared)
                    .forEach(wanted::add);
        } else {
            shapes.forEach(shape -> wanted.addAll(shape.keySet()));
        }
        for (String name : wanted.stream().filter(shared.negate()).toList()) {
            String found = IntStream.range(0, parts.size())
                    .mapToObj(i -> "%s in '%s'"
                            .formatted(
                                    shapes.get(i).getOrDefault(name, "absent"),
                                    parts.get(i).name()))
                    .collect(Collectors.joining(", "));
            spec.field(columns != null ? "columns" : "parts")
                    .reject(
                            "must agree on column '%s', which is %s. Rename it, derive the parts alike, or list the others in columns."
                                    .formatted(Wording.brief(name), found));
        }
        return fields.stream().filter(field -> wanted.contains(field.name())).toList();
    }

    /** Each column's type and shape, in words. */
    private static Map<String, String> shapes(Part part) {
        Map<String, List<Integer>> inner = new HashMap<>();
        Map<String, String> units = new HashMap<>();
        for (OutputColumn column : part.version().samples().read(new long[0])) {
            if (column instanceof OutputColumn.Stored stored && stored.read().depth() != null) {
                units.put(
                        part.outer(column.name()),
                        " in " + stored.read().depth().unit());
            }
            if (column instanceof OutputColumn.Stored stored
                    && !stored.read().column().isTensor()
                    && !stored.read().column().shape().isEmpty()) {
                inner.put(part.outer(column.name()), stored.read().column().shape());
            }
        }
        Map<String, String> shapes = new LinkedHashMap<>();
        part.fields()
                .forEach(field -> shapes.put(
                        field.name(),
                        field.type()
                                + (field.shape().isEmpty() ? "" : " " + field.shape())
                                + (inner.containsKey(field.name()) ? " of " + inner.get(field.name()) : "")
                                + units.getOrDefault(field.name(), "")
                                + (field.mask() == null ? "" : " masked by " + field.mask())));
        return shapes;
    }
}
