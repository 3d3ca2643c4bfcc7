package io.windrow.engine.formats.jsonl;

import io.windrow.engine.formats.files.Survey;
import io.windrow.engine.formats.text.Cell;
import io.windrow.engine.formats.text.CellType;
import io.windrow.engine.formats.text.Fractions;
import io.windrow.engine.formats.text.LongIntegers;
import io.windrow.engine.formats.text.Numbers;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.convert.Widening;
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

/**
 * Infers the type of one place in a file's JSON objects, such as a column or a member of it, and converts its values.
 */
final class JsonShape {
    private static final int MOST_MEMBERS = 2000;

    private final String path;
    private final boolean mayWiden;
    private final LongIntegers longIntegers = new LongIntegers();
    private final Map<String, JsonShape> members = new LinkedHashMap<>();
    private @Nullable JsonShape element;
    private Sort sort = Sort.NOTHING;
    private @Nullable DataType setType;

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

    /** @param mixed is told of a place whose values are of several sorts, and so become text */
    record Line(String file, long number, Consumer<String> mixed) {}

    /** @param mayWiden whether integers in the set type give way to decimals */
    JsonShape(String path, @Nullable DataType setType, boolean mayWiden) {
        this.path = path;
        this.setType = setType;
        this.mayWiden = mayWiden;
    }

    void observe(JsonNode value, Line line) {
        if (setType != null) {
            setType = mayWiden ? Fractions.widened(setType, value) : setType;
            return;
        }
        Sort seen = sortOf(value);
        if (seen == Sort.NOTHING) {
            return;
        }
        if (seen == Sort.NUMBER) {
            longIntegers.observeDecimalIn(line.file());
        } else if (seen == Sort.WHOLE && Numbers.floating(value.asString()) == null) {
            longIntegers.observe(new Cell(value.asString(), line.file(), line.number()));
        }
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
            line.mixed().accept(path);
        }
        if (seen == Sort.LIST) {
            JsonShape inner = Objects.requireNonNullElseGet(element, () -> new JsonShape(path, null, false));
            element = inner;
            value.forEach(each -> inner.observe(each, line));
        } else if (seen == Sort.OBJECT) {
            value.forEachEntry((name, member) -> members.computeIfAbsent(
                            name, unused -> new JsonShape(path + "." + name, null, false))
                    .observe(member, line));
            requireFew(members.size(), path);
        }
    }

    /** Refuses or warns of each place that has decimals beside an integer that a double would round. */
    void settleLongIntegers(Survey survey, boolean isComplete) {
        if (sort == Sort.NUMBER && longIntegers.first() != null) {
            longIntegers.refuseAcrossFiles(path, isComplete);
            survey.warn(
                    "READ_AS_TEXT",
                    "Column '%s' is text, because it has decimals and the integer %s, which DOUBLE would round."
                            .formatted(path, longIntegers.first()));
        }
        if (element != null) {
            element.settleLongIntegers(survey, isComplete);
        }
        members.values().forEach(member -> member.settleLongIntegers(survey, isComplete));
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
        return (sort == Sort.NUMBER && longIntegers.first() != null)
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
                    "has %s, %s. Mend the value, or choose another type in options.types."
                            .formatted(Wording.brief(value), CellType.set(type).whyNot(value.toString())));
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
