package io.windrow.engine.mixture;

import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The columns that a mixture's parts share. */
final class CommonSchema {
    /** After a column's name, whether a sample's part has it. */
    static final String PRESENT = "_present";

    private CommonSchema() {}

    /** Notes where the parts disagree. With {@code columns}, keys that they do not share are left out. */
    static List<OutputField> of(List<Part> parts, @Nullable List<String> columns, boolean fillsZeros, SpecNode spec) {
        List<Map<String, String>> shapes =
                parts.stream().map(CommonSchema::shapes).toList();
        Map<String, OutputField> fields = new LinkedHashMap<>();
        parts.forEach(part -> part.fields().forEach(field -> fields.putIfAbsent(field.name(), field)));
        Set<String> fillable = fillable(fields, fillsZeros);
        Predicate<String> isEverywhere = name -> shapes.stream().allMatch(shape -> shape.containsKey(name));
        Predicate<String> shared = name -> (fillable.contains(name) || isEverywhere.test(name))
                && shapes.stream()
                                .map(shape -> shape.get(name))
                                .filter(Objects::nonNull)
                                .distinct()
                                .count()
                        == 1;
        Set<String> wanted = columns == null ? fields.keySet() : wanted(columns, fields, shared, spec.field("columns"));
        Set<String> refused =
                wanted.stream().filter(shared.negate()).collect(Collectors.toCollection(LinkedHashSet::new));
        // A mask differs wherever its column does, and one message is enough.
        List.copyOf(refused)
                .forEach(name -> List.of(OutputField.PAD_MASK, OutputField.DIM_MASK)
                        .forEach(mask -> refused.remove(name + mask)));
        for (String name : refused) {
            String found = IntStream.range(0, parts.size())
                    .mapToObj(i -> "%s in '%s'"
                            .formatted(
                                    shapes.get(i).getOrDefault(name, "absent"),
                                    parts.get(i).name()))
                    .collect(Collectors.joining(", "));
            spec.field(columns != null ? "columns" : "parts")
                    .reject("must agree on column '%s', which is %s. %s, or list the others in columns."
                            .formatted(
                                    Wording.brief(name),
                                    found,
                                    advice(fields.get(name), isEverywhere.test(name) || fillsZeros)));
        }
        List<OutputField> common = new ArrayList<>(fields.values().stream()
                .filter(field -> wanted.contains(field.name()))
                .toList());
        for (OutputField field : List.copyOf(common)) {
            if (hasNumbers(field) && !isEverywhere.test(field.name())) {
                if (wanted.contains(field.name() + PRESENT)) {
                    spec.field("missing")
                            .reject("adds a column '%s', which a part has already. Rename that one."
                                    .formatted(field.name() + PRESENT));
                }
                common.add(new OutputField(field.name() + PRESENT, "mask", "BOOLEAN", List.of(), null, null));
            }
        }
        return common;
    }

    private static boolean hasNumbers(OutputField field) {
        return field.role().equals("tensor") || field.role().equals("camera");
    }

    /** The columns that a part may lack. One that needed no padding has no mask of dimensions, and gets one that is all true. */
    private static Set<String> fillable(Map<String, OutputField> fields, boolean fillsZeros) {
        Set<String> names = new HashSet<>();
        for (OutputField field : fields.values()) {
            if (hasNumbers(field)) {
                names.add(field.name() + OutputField.DIM_MASK);
            }
            if (hasNumbers(field) && fillsZeros) {
                names.addAll(List.of(field.name(), field.name() + OutputField.PAD_MASK));
            }
        }
        names.removeIf(name -> !fields.containsKey(name)
                || !(fillsZeros || fields.get(name).role().equals("mask")));
        return names;
    }

    private static Set<String> wanted(
            List<String> columns, Map<String, OutputField> fields, Predicate<String> shared, SpecNode at) {
        at.requireSound();
        if (columns.isEmpty()) {
            at.expected("at least one column");
        }
        Set<String> wanted = new LinkedHashSet<>(columns);
        for (OutputField field : fields.values()) {
            if (columns.contains(field.name()) && field.mask() != null) {
                wanted.add(field.mask());
            }
            boolean isDimMask = field.role().equals("mask")
                    && columns.contains(StringUtils.removeEnd(field.name(), OutputField.DIM_MASK));
            if (isDimMask || (field.role().equals("key") && shared.test(field.name()))) {
                wanted.add(field.name());
            }
        }
        return wanted;
    }

    private static String advice(@Nullable OutputField field, boolean differsInShape) {
        if (field == null || !hasNumbers(field)) {
            return "Rename it, derive the parts alike";
        }
        return !differsInShape
                ? "Rename it, set missing to zeros"
                : field.role().equals("camera")
                        ? "Derive the parts with the same offsets and the same resize"
                        : "Derive the parts with the same offsets, and with a pad to one width";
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
                                + (field.mask() == null || field.mask().equals(field.name() + OutputField.PAD_MASK)
                                        ? ""
                                        : " masked by " + field.mask())));
        return shapes;
    }
}
