package io.windrow.engine.temporal.values;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Column;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.temporal.scalars.Scalars;
import io.windrow.engine.temporal.tables.RowSetReader;
import io.windrow.engine.temporal.tables.TableGraph;
import io.windrow.engine.temporal.tables.TableSpec;
import io.windrow.engine.value.TypeNames;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypes;

/** Reads {@code features} and {@code fields}. */
public final class ValuesReader {
    private static final int MOST_VALUES = 1000;

    private final Context context;
    private final TableSpec table;
    private final Role role;
    private final Map<String, SpecNode> declared;
    private final List<String> names;
    private final Map<String, Optional<Value>> read = new HashMap<>();
    private final Set<String> beingRead = new LinkedHashSet<>();
    private final List<Integer> order = new ArrayList<>();
    private final Map<Integer, TableSpec.Cell> tokenized = new HashMap<>();

    public enum Role {
        FEATURE,
        INPUT_FIELD,
        LABEL_FIELD
    }

    /** What all of a spec's values are read against. */
    public record Context(TableGraph schema, RowSetReader rows, FitSpec fit) {
        /** @param taken the names of the struct's own members */
        public Values read(SpecNode object, TableSpec table, Role role, String... taken) {
            object.limit(object.json().size(), MOST_VALUES, "values", "a spec");
            Stream.of(taken)
                    .map(object::field)
                    .filter(SpecNode::isPresent)
                    .forEach(field ->
                            Fault.UNSUPPORTED.note(field, "has a name that the row's own values have. Rename it."));
            ValuesReader reader = new ValuesReader(this, object, table, role);
            List<Value> values = reader.names.stream().map(reader::value).toList().stream()
                    .map(value -> value.orElseThrow(Reading.Abandoned::new))
                    .toList();
            return new Values(reader.names, values, reader.order, reader.tokenized);
        }
    }

    private ValuesReader(Context context, SpecNode object, TableSpec table, Role role) {
        this.context = context;
        this.table = table;
        this.role = role;
        this.declared = object.members();
        this.names = List.copyOf(declared.keySet());
    }

    private Optional<Value> value(String name) {
        if (!read.containsKey(name)) {
            SpecNode field = Objects.requireNonNull(declared.get(name));
            beingRead.add(name);
            read.put(name, Reading.attempt(() -> unfinished(name, field).guarded(field, table)));
            beingRead.remove(name);
            order.add(names.indexOf(name));
        }
        return Objects.requireNonNull(read.get(name));
    }

    private Value unfinished(String name, SpecNode field) {
        if (field.field("agg").isPresent() && role == Role.FEATURE) {
            Reading.only(field, "agg", "column", "rows", "group_by", "compare", "type");
            return cast(
                    Aggregation.read(field, context.rows().read(field.field("rows"), RowSetReader.Use.INPUT), true),
                    field);
        }
        if (field.field("op").isPresent()) {
            Reading.only(
                    field,
                    field.field("op").json().asString("").equals("map")
                            ? new String[] {"op", "args", "cases", "unknown", "fallback", "type"}
                            : new String[] {"op", "args", "type"});
            return cast(
                    Operations.read(
                            field,
                            field.field("args").items().stream()
                                    .map(this::sibling)
                                    .toList()),
                    field);
        }
        if (field.json().has("const")) {
            Reading.only(field, "const", "type");
            return cast(constant(field.field("const")), field);
        }
        if (field.field("age").isPresent() && role != Role.FEATURE) {
            Reading.only(field, "age", "type");
            return cast(age(field.field("age")), field);
        }
        if (!field.field("column").isPresent() || field.field("agg").isPresent()) {
            throw Fault.UNSUPPORTED.at(
                    field,
                    "is %s. Give an object with column, const, op or %s."
                            .formatted(Wording.brief(field.json()), role == Role.FEATURE ? "agg" : "age"));
        }
        Reading.only(field, "column", "list", "encode", "type");
        return column(name, field);
    }

    private Value column(String name, SpecNode field) {
        TableSpec.Cell cell =
                table.cell(Reading.column(field.field("column"), table.snapshot()), role != Role.LABEL_FIELD);
        Value value = new Value(cell.type(), table.unit(), scope -> cell.at(scope.data(), scope.row(), scope.time()));
        if (field.field("encode").isPresent()) {
            value = context.fit().encoded(field.field("encode"), cell, value);
            if (field.field("encode").json().asString().equals("tokens")) {
                tokenized.put(names.indexOf(name), cell);
            }
        }
        if (!field.field("list").flag(false)) {
            return cast(value, field);
        }
        boolean castsList =
                field.field("type").json().asString("").toUpperCase(Locale.ROOT).startsWith("ARRAY");
        Value element = castsList ? readyFor(value, field) : cast(value, field);
        Value list = new Value(
                DataTypes.ARRAY(element.type()),
                scope -> new GenericArray(
                        Stream.ofNullable(element.formula().of(scope)).toArray()));
        return castsList ? cast(list, field) : list;
    }

    private Value sibling(SpecNode arg) {
        String name = Reading.need(arg.text());
        if (beingRead.contains(name)) {
            throw Fault.CYCLE.at(
                    arg,
                    "is '%s', which needs this value: %s. Break the circle."
                            .formatted(name, String.join(" needs ", beingRead) + " needs " + name));
        }
        Reading.named(arg, name, "value beside this one", names, declared);
        int position = names.indexOf(name);
        Value sibling = value(name).orElseThrow(Reading.Abandoned::new);
        return new Value(sibling.type(), sibling.unit(), scope -> scope.siblings()[position]);
    }

    private static Value constant(SpecNode field) {
        DataType type = Scalars.typeOf(List.of(field.json()));
        if (type == null) {
            throw Fault.BAD_TYPE.at(
                    field,
                    "is %s. Give a number, a text, a boolean, or a list of one of those."
                            .formatted(Wording.brief(field.json())));
        }
        Object value = Scalars.constant(field, type);
        return new Value(type, scope -> value);
    }

    private Value age(SpecNode field) {
        double unit = (double) context.schema().ticks().positiveDuration(field);
        if (table.time() == null) {
            throw Fault.BAD_TYPE.at(
                    field, "needs a time, and table '%s' has none. Declare one.".formatted(table.name()));
        }
        return new Value(
                DataTypes.DOUBLE(),
                scope -> (double) Math.subtractExact(
                                scope.time(), scope.data().index(table).time(scope.row()))
                        / unit);
    }

    /** A cast to a time would take any integer for seconds. */
    private static Value readyFor(Value value, SpecNode field) {
        DataType type = TypeNames.parse(field.field("type").json().asString(""));
        return type != null && Column.of("", type).leafType().is(DataTypeFamily.DATETIME) ? value.asTime() : value;
    }

    /** Applies a value's {@code type}, if it has one. */
    static Value cast(Value uncast, SpecNode field) {
        SpecNode given = field.field("type");
        Value value = readyFor(uncast, field);
        if (!given.isPresent()) {
            return value;
        }
        DataType type = TypeNames.parse(Reading.need(given.text()));
        UnaryOperator<Object> cast = type == null ? null : Scalars.cast(value.type(), type);
        if (type == null || cast == null) {
            throw Fault.BAD_TYPE.at(
                    given,
                    "is %s, which a value of type %s cannot become. Use %s."
                            .formatted(Wording.brief(given.json()), Types.describe(value.type()), TypeNames.EXPECTED));
        }
        return value.then(type, cast).counting(value.unit());
    }
}
