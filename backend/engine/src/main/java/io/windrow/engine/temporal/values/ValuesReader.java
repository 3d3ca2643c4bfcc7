package io.windrow.engine.temporal.values;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.table.Column;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.temporal.scalars.Scalars;
import io.windrow.engine.temporal.tables.RowSet;
import io.windrow.engine.temporal.tables.RowSetReader;
import io.windrow.engine.temporal.tables.TableGraph;
import io.windrow.engine.temporal.tables.TableSpec;
import io.windrow.engine.temporal.written.TemporalValue;
import io.windrow.engine.value.TypeNames;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.Collections;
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
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Checks the values of one {@code features} or {@code fields} object, each after those that it uses. */
public final class ValuesReader {
    private static final int MOST_VALUES = 1000;

    private final Context context;
    private final TableSpec table;
    private final Role role;
    private final Map<String, TemporalValue> declared;
    private final SpecNode at;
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

    /** The parts of a spec that any of its values may refer to. */
    public record Context(TableGraph schema, RowSetReader rows, FitSpec fit) {
        /** Checks an object of values. {@code taken} has the names of the struct's built-in members, such as key. */
        public Values read(
                @Nullable Map<String, TemporalValue> written,
                SpecNode object,
                TableSpec table,
                Role role,
                String... taken) {
            Map<String, TemporalValue> declared = SpecRecords.orEmpty(written);
            object.limit(declared.size(), MOST_VALUES, "values", "a spec");
            Stream.of(taken)
                    .filter(declared::containsKey)
                    .map(object::field)
                    .forEach(field ->
                            Fault.UNSUPPORTED.note(field, "has a name that the row's own values have. Rename it."));
            ValuesReader reader = new ValuesReader(this, declared, object, table, role);
            List<Value> values = reader.names.stream().map(reader::value).toList().stream()
                    .map(value -> value.orElseThrow(Reading.Abandoned::new))
                    .toList();
            return new Values(reader.names, values, reader.order, reader.tokenized);
        }
    }

    private ValuesReader(
            Context context, Map<String, TemporalValue> declared, SpecNode at, TableSpec table, Role role) {
        this.context = context;
        this.table = table;
        this.role = role;
        this.declared = declared;
        this.at = at;
        this.names = List.copyOf(declared.keySet());
    }

    private Optional<Value> value(String name) {
        if (!read.containsKey(name)) {
            SpecNode field = at.field(name);
            beingRead.add(name);
            read.put(
                    name,
                    Reading.attempt(() -> unguarded(name, Objects.requireNonNull(declared.get(name)), field)
                            .guarded(field, table)));
            beingRead.remove(name);
            order.add(names.indexOf(name));
        }
        return Objects.requireNonNull(read.get(name));
    }

    private Value unguarded(String name, TemporalValue written, SpecNode field) {
        if (written.agg() != null && role == Role.FEATURE) {
            Reading.only(field, "agg", "column", "rows", "group_by", "compare", "type");
            RowSet rows = context.rows().read(written.rows(), field.field("rows"), RowSetReader.Use.INPUT);
            return cast(Aggregation.read(written, field, rows, true), written.type(), field);
        }
        if (written.op() != null) {
            Reading.only(
                    field,
                    written.op().equals("map")
                            ? new String[] {"op", "args", "cases", "unknown", "fallback", "type"}
                            : new String[] {"op", "args", "type"});
            List<Value> args = new ArrayList<>();
            field.field("args").forEach(written.args(), (arg, place) -> args.add(sibling(arg, place)));
            return cast(Operations.read(written, field, args), written.type(), field);
        }
        // Here alone a null is a value, which the record cannot tell from an absent field.
        if (field.json().has("const")) {
            Reading.only(field, "const", "type");
            return cast(constant(written.constant(), field.field("const")), written.type(), field);
        }
        if (written.age() != null && role != Role.FEATURE) {
            Reading.only(field, "age", "type");
            return cast(age(written.age(), field.field("age")), written.type(), field);
        }
        if (written.column() == null || written.agg() != null) {
            throw Fault.UNSUPPORTED.instead(
                    field,
                    "is %s. Give an object with column, const, op or %s."
                            .formatted(Wording.brief(field.json()), role == Role.FEATURE ? "agg" : "age"));
        }
        Reading.only(field, "column", "list", "encode", "type");
        return column(
                name,
                table.cell(
                        Reading.column(written.column(), field.field("column"), table.snapshot()),
                        role != Role.LABEL_FIELD),
                written,
                field);
    }

    private Value column(String name, TableSpec.Cell cell, TemporalValue written, SpecNode field) {
        Value value = new Value(cell.type(), table.unit(), scope -> cell.at(scope.data(), scope.row(), scope.time()));
        if (written.encode() != null) {
            value = context.fit().encoded(written.encode(), field.field("encode"), cell, value);
            if (written.encode().equals("tokens")) {
                tokenized.put(names.indexOf(name), cell);
            }
        }
        String type = written.type();
        if (!Boolean.TRUE.equals(written.list())) {
            return cast(value, type, field);
        }
        boolean castsList = type != null && type.toUpperCase(Locale.ROOT).startsWith("ARRAY");
        Value element = castsList ? readyFor(value, type) : cast(value, type, field);
        Value list = new Value(
                DataTypes.ARRAY(element.type()),
                scope -> new GenericArray(
                        Stream.ofNullable(element.formula().of(scope)).toArray()));
        return castsList ? cast(list, type, field) : list;
    }

    private Value sibling(String name, SpecNode arg) {
        if (beingRead.contains(name)) {
            throw Fault.CYCLE.at(
                    arg,
                    "is '%s', which needs this value: %s. Break the circle."
                            .formatted(name, String.join(" needs ", beingRead) + " needs " + name));
        }
        Reading.named(name, arg, "value beside this one", names, declared);
        int position = names.indexOf(name);
        Value sibling = value(name).orElseThrow(Reading.Abandoned::new);
        return new Value(sibling.type(), sibling.unit(), scope -> scope.siblings()[position]);
    }

    private static Value constant(@Nullable JsonNode json, SpecNode field) {
        DataType type = Scalars.typeOf(Collections.singletonList(json));
        if (type == null) {
            throw Fault.BAD_TYPE.at(
                    field,
                    "is %s. Give a number, a text, a boolean, or a list of one of those."
                            .formatted(Wording.brief(field.json())));
        }
        Object value = Scalars.constant(json, field, type);
        return new Value(type, scope -> value);
    }

    private Value age(String duration, SpecNode field) {
        double unit = (double) context.schema().ticks().positiveDuration(duration, field);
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

    /** Before a cast to a time, turns an integer into a timestamp by its unit, since the cast would take it for seconds. */
    private static Value readyFor(Value value, @Nullable String typeName) {
        DataType type = typeName == null ? null : TypeNames.parse(typeName);
        return type != null && Column.of("", type).leafType().is(DataTypeFamily.DATETIME) ? value.asTime() : value;
    }

    /** Applies a value's {@code type}, if it has one. */
    static Value cast(Value uncast, @Nullable String typeName, SpecNode field) {
        SpecNode given = field.field("type");
        Value value = readyFor(uncast, typeName);
        if (typeName == null) {
            return value;
        }
        DataType type = TypeNames.parse(typeName);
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
