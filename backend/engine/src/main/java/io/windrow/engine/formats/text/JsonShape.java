package io.windrow.engine.formats.text;

import io.windrow.engine.table.Column;
import io.windrow.engine.table.Widening;
import io.windrow.engine.value.Texts;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.Wording;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What the values at one place in a file's objects have been so far, and so their type. */
final class JsonShape {
    private static final int MOST_MEMBERS = 2000;

    private final String path;
    private final @Nullable DataType setType;
    private final Map<String, JsonShape> members = new LinkedHashMap<>();
    private @Nullable JsonShape element;
    private Sort sort = Sort.NOTHING;
    private boolean hasLongDigits;

    private enum Sort {
        NOTHING,
        TRUTH,
        WHOLE,
        NUMBER,
        TEXT,
        LIST,
        OBJECT
    }

    /** A value that the type cannot hold. The message follows the column's name. */
    static final class Misfit extends RuntimeException {
        private static final long serialVersionUID = 1;
        final String path;

        Misfit(String path, String problemAndFix) {
            super(problemAndFix, null, false, false);
            this.path = path;
        }
    }

    JsonShape(String path, @Nullable DataType setType) {
        this.path = path;
        this.setType = setType;
    }

    /** Tells of a place whose values are of several sorts, and so become text. */
    void observe(JsonNode value, Consumer<String> mixed) {
        Sort seen = sortOf(value);
        if (setType != null || seen == Sort.NOTHING) {
            return;
        }
        hasLongDigits |= seen == Sort.WHOLE && Numbers.floating(value.asString()) == null;
        if (sort == Sort.NOTHING || (sort == Sort.WHOLE && seen == Sort.NUMBER)) {
            sort = seen;
        } else if (sort != seen && !(sort == Sort.NUMBER && seen == Sort.WHOLE)) {
            if (sort.compareTo(Sort.LIST) >= 0 || seen.compareTo(Sort.LIST) >= 0) {
                throw new Misfit(
                        path,
                        "has %s, unlike its earlier values. Mend the line, or keep the column as JSON with the type STRING in options.types."
                                .formatted(Wording.brief(value)));
            }
            sort = Sort.TEXT;
            mixed.accept(path);
        }
        if (seen == Sort.LIST) {
            JsonShape inner = Objects.requireNonNullElseGet(element, () -> new JsonShape(path, null));
            element = inner;
            value.forEach(each -> inner.observe(each, mixed));
        } else if (seen == Sort.OBJECT) {
            value.forEachEntry((name, member) -> members.computeIfAbsent(
                            name, unused -> new JsonShape(path + "." + name, null))
                    .observe(member, mixed));
            requireFew(members.size(), path);
        }
    }

    static void requireFew(int members, String path) {
        if (members > MOST_MEMBERS) {
            throw new Misfit(
                    path,
                    "makes more than %d different keys. Write the data as lists, or keep it as JSON with the type STRING in options.types."
                            .formatted(MOST_MEMBERS));
        }
    }

    private static Sort sortOf(JsonNode value) {
        return switch (value.getNodeType()) {
            case NULL, MISSING -> Sort.NOTHING;
            case BOOLEAN -> Sort.TRUTH;
            case NUMBER -> !value.isIntegralNumber() ? Sort.NUMBER : value.canConvertToLong() ? Sort.WHOLE : Sort.TEXT;
            case ARRAY -> Sort.LIST;
            case OBJECT -> Sort.OBJECT;
            default -> Sort.TEXT;
        };
    }

    private Sort settled() {
        return (sort == Sort.NUMBER && hasLongDigits)
                ? Sort.TEXT
                : sort == Sort.OBJECT && members.isEmpty() ? Sort.NOTHING : sort;
    }

    DataType type() {
        return setType != null
                ? setType
                : switch (settled()) {
                    case NOTHING -> Widening.ALWAYS_NULL;
                    case TRUTH -> DataTypes.BOOLEAN();
                    case WHOLE -> DataTypes.BIGINT();
                    case NUMBER -> DataTypes.DOUBLE();
                    case TEXT -> DataTypes.STRING();
                    case LIST -> DataTypes.ARRAY(Objects.requireNonNull(element).type());
                    case OBJECT ->
                        Widening.struct(members.entrySet().stream()
                                .map(member -> Column.of(
                                        member.getKey(), member.getValue().type()))
                                .toList());
                };
    }

    @Nullable
    Object convert(JsonNode value) {
        Sort seen = sortOf(value);
        if (seen == Sort.NOTHING || setType != null) {
            return convert(value, Objects.requireNonNullElse(setType, Widening.ALWAYS_NULL));
        }
        Sort own = settled();
        if (own == Sort.TEXT && seen.compareTo(Sort.LIST) < 0) {
            return text(value);
        }
        if (own == Sort.NOTHING && sort == seen && value.isEmpty()) {
            return null;
        }
        boolean widens = own == Sort.NUMBER && seen == Sort.WHOLE && Numbers.floating(value.asString()) != null;
        if ((seen != own && !widens) || !members.keySet().containsAll(value.propertyNames())) {
            throw new Misfit(
                    path,
                    "has %s, which the file did not have a moment ago. Import it when nothing writes to it."
                            .formatted(Wording.brief(value)));
        }
        return switch (own) {
            case TRUTH -> value.booleanValue();
            case WHOLE -> value.longValue();
            case NUMBER -> value.doubleValue();
            case LIST ->
                new GenericArray(value.valueStream()
                        .map(Objects.requireNonNull(element)::convert)
                        .toArray());
            default ->
                GenericRow.of(members.entrySet().stream()
                        .map(member -> member.getValue().convert(value.path(member.getKey())))
                        .toArray());
        };
    }

    private @Nullable Object convert(JsonNode value, DataType type) {
        if (sortOf(value) == Sort.NOTHING) {
            return null;
        }
        if (Types.isText(type)) {
            return text(value);
        }
        if (type instanceof ArrayType array && value.isArray()) {
            return new GenericArray(value.valueStream()
                    .map(each -> convert(each, array.getElementType()))
                    .toArray());
        }
        if (type instanceof RowType struct
                && value.isObject()
                && struct.getFieldNames().containsAll(value.propertyNames())) {
            return GenericRow.of(struct.getFields().stream()
                    .map(member -> convert(value.path(member.name()), member.type()))
                    .toArray());
        }
        Object parsed = value.isDouble() && type.is(DataTypeRoot.DOUBLE)
                ? value.doubleValue()
                : CellType.set(type)
                        .parse(value.isValueNode() ? value.asString().strip() : value.toString());
        if (parsed == CellType.MISFIT) {
            throw new Misfit(
                    path,
                    "has %s, which is no %s. Mend the value, or choose another type in options.types."
                            .formatted(Wording.brief(value), Types.describe(type)));
        }
        return parsed;
    }

    private BinaryString text(JsonNode value) {
        String text = value.isString() ? value.asString() : value.toString();
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && !Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
                throw new Misfit(
                        path, "has half of a surrogate pair, \\u%04x, which is no character. Remove it.".formatted((int)
                                        text.charAt(i - 1)));
            }
        }
        return Texts.stored(text);
    }
}
