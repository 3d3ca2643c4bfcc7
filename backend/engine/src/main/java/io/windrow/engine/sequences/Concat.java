package io.windrow.engine.sequences;

import io.windrow.engine.batch.Fill;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Texts;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.ValueReader;
import io.windrow.engine.value.ValueWriter;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * One entry of a spec's {@code concat}: a list made of parts.
 *
 * @param mayFail whether some value might not fit the elements' type, in which case a pin tries every row
 */
record Concat(Column column, List<Output> parts, boolean mayFail, List<SequencesSpec.ConcatPart> normalForm) {

    /** It is null if the entry has a fault that leaves nothing more to check. */
    static @Nullable Concat check(
            String name,
            List<SequencesSpec.ConcatPart> written,
            SpecNode at,
            Inputs inputs,
            UnaryOperator<Output> cut) {
        Map<Integer, Output> columns = new LinkedHashMap<>();
        for (int i = 0; i < written.size(); i++) {
            SequencesSpec.ConcatPart part = written.get(i);
            if ((part.value() == null) == (part.column() == null)) {
                at.item(i).expected("either a value or a column");
                return null;
            }
            if (part.column() != null) {
                Column column = inputs.one(
                        part.column(),
                        at.item(i).field("column"),
                        each -> !each.leafType().is(DataTypeRoot.BLOB),
                        "a column that is no blob");
                if (column == null) {
                    return null;
                }
                columns.put(i, cut.apply(Output.of(inputs, column.name())));
            }
        }
        if (columns.isEmpty()) {
            at.expected("a list of parts with at least one column, which gives the elements their type");
            return null;
        }
        int depth = Math.max(
                1,
                columns.values().stream()
                        .mapToInt(part -> part.column().dimensions().size())
                        .max()
                        .orElseThrow());
        Column element = elementOf(columns.values().iterator().next().column(), depth);
        Concat concat = new Concat(
                element.inArrays(List.of(Column.RAGGED)).named(name),
                new ArrayList<>(),
                columns.values().stream().anyMatch(part -> !isLike(elementOf(part.column(), depth), element)),
                new ArrayList<>());
        for (int i = 0; i < written.size(); i++) {
            Output column = columns.get(i);
            if (column == null) {
                concat.addConstant(
                        SpecRecords.orEmpty(written.get(i).value()), at.item(i).field("value"));
            } else {
                concat.addColumn(at.item(i).field("column"), column, depth);
            }
        }
        return concat;
    }

    /**
     * The element that a part gives. A part with one level fewer than the result, such as a vector among lists of
     * vectors, is itself one element.
     */
    private static Column elementOf(Column part, int depth) {
        return part.dimensions().size() == depth ? part.element() : part;
    }

    private static boolean isLike(Column given, Column wanted) {
        return given.type().nullable().equals(wanted.type().nullable())
                && given.dimensions().equals(wanted.dimensions());
    }

    private void addConstant(List<JsonNode> elements, SpecNode field) {
        try {
            if (field.isMalformed()) {
                throw new IllegalArgumentException("a list");
            }
            Fill constant = Fill.parse(JsonNodeFactory.instance.arrayNode().addAll(elements), column);
            parts.add(new Output(
                    column, List.of(), false, (row, piece) -> constant.value(), (row, piece) -> elements.size()));
            normalForm.add(new SequencesSpec.ConcatPart(
                    null, constant.json().valueStream().toList()));
        } catch (IllegalArgumentException e) {
            field.expected("%s, as the elements are %s"
                    .formatted(e.getMessage(), Types.describe(column.element().type())));
        }
    }

    private void addColumn(SpecNode field, Output part, int depth) {
        Column wanted = column.element();
        Column given = elementOf(part.column(), depth);
        boolean isCastable =
                given.leafType().nullable().equals(wanted.leafType().nullable())
                        || (given.leafType().is(DataTypeFamily.NUMERIC)
                                && wanted.leafType().is(DataTypeFamily.NUMERIC))
                        || Types.isText(wanted.leafType())
                        || Types.isText(given.leafType());
        if (!isCastable
                || given.dimensions().size() != depth - 1
                || wanted.dimensions().size() != depth - 1) {
            field.reject("is '%s', of type %s, which cannot be cast to elements of type %s. Choose another column."
                    .formatted(part.name(), Types.describe(part.column().type()), Types.describe(wanted.type())));
        }
        boolean isSingle = part.column().dimensions().size() < depth;
        InternalArray.ElementGetter getter = InternalArray.createElementGetter(given.type());
        boolean isLike = isLike(given, wanted);
        Output.Value value = (row, piece) -> {
            Object whole = part.value().of(row, piece);
            InternalArray list = isSingle ? new GenericArray(new Object[] {whole}) : (InternalArray) whole;
            return new GenericArray(IntStream.range(0, list == null ? 0 : list.size())
                    .mapToObj(i -> getter.getElementOrNull(list, i))
                    .map(each -> isLike ? each : cast(each, given, wanted, part.name()))
                    .toArray());
        };
        parts.add(new Output(column, part.reads(), false, value, isSingle ? (row, piece) -> 1 : part.length()));
        normalForm.add(new SequencesSpec.ConcatPart(part.name(), null));
    }

    private static @Nullable Object cast(@Nullable Object value, Column from, Column to, String name) {
        if (value instanceof InternalArray list) {
            int length = to.dimensions().get(0);
            if (length != Column.RAGGED && length != list.size()) {
                throw new IllegalArgumentException(
                        "'%s' has a vector of %d, where the first part has %d".formatted(name, list.size(), length));
            }
            Column inner = from.element();
            Column wanted = to.element();
            InternalArray.ElementGetter getter = InternalArray.createElementGetter(inner.type());
            return new GenericArray(IntStream.range(0, list.size())
                    .mapToObj(i -> cast(getter.getElementOrNull(list, i), inner, wanted, name))
                    .toArray());
        }
        if (value instanceof Number number && Types.isFloating(to.type())) {
            return to.type().is(DataTypeRoot.FLOAT) ? (Object) number.floatValue() : (Object) number.doubleValue();
        }
        JsonNode json = ValueWriter.toJson(GenericRow.of(new Object[] {value}), 0, from.type());
        try {
            if (value != null && Types.isText(to.type())) {
                return Texts.stored(json.isValueNode() ? json.asString() : json.toString());
            }
            boolean isNumberAsText = json.isString() && to.type().is(DataTypeFamily.NUMERIC);
            return ValueReader.fromJson(
                    isNumberAsText
                            ? JsonNodeFactory.instance.numberNode(ValueReader.parseNumber(json.asString()))
                            : json,
                    to.type());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "'%s' has %s, which cannot be cast to %s"
                            .formatted(name, Wording.brief(json), Types.describe(to.type())),
                    e);
        }
    }

    private List<String> reads() {
        return parts.stream().flatMap(part -> part.reads().stream()).distinct().toList();
    }

    Output joined() {
        return new Output(
                column,
                reads(),
                false,
                (row, piece) -> new GenericArray(parts.stream()
                        .flatMap(part -> Stream.of(((GenericArray)
                                        Objects.requireNonNull(part.value().of(row, piece)))
                                .toObjectArray()))
                        .toArray()),
                (row, piece) -> lengths(row, piece).sum());
    }

    Output partLengths() {
        return new Output(
                Column.of(column.name() + "_parts", DataTypes.ARRAY(DataTypes.INT())),
                reads(),
                false,
                (row, piece) -> new GenericArray(lengths(row, piece).toArray()),
                (row, piece) -> parts.size());
    }

    private IntStream lengths(Inputs.Row row, Chunking.Piece piece) {
        return parts.stream().mapToInt(part -> part.length().applyAsInt(row, piece));
    }
}
