package io.windrow.engine.temporal.values;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.temporal.scalars.Scalars;
import io.windrow.engine.temporal.tables.RowSet;
import io.windrow.engine.temporal.tables.TableSpec;
import io.windrow.engine.temporal.written.TemporalValue;
import io.windrow.engine.value.KeyCodec;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Checks and evaluates an {@code agg} value. The rows of a row set pass through the stages of {@code group_by}, are
 * aggregated to one value, and that value is compared with a constant if there is a {@code compare}.
 */
final class Aggregation {
    private static final int EVERY_ROW = -1;

    private final RowSet rows;
    private final boolean isInput;
    private final List<TableSpec.Cell> cells = new ArrayList<>();
    private final List<Stage> stages = new ArrayList<>();

    /** The columns that the latest stage gives. It is null before the first stage, when names refer to the table. */
    private @Nullable Map<String, DataType> grouped;

    /**
     * An aggregate and the position of its input among a row's values, or {@link #EVERY_ROW} to count rows.
     *
     *
     */
    private record Measure(Aggregate aggregate, int position) {
        @Nullable
        Object in(List<@Nullable Object> row) {
            return position == EVERY_ROW ? (Object) true : row.get(position);
        }
    }

    private record Stage(List<Integer> keys, List<Measure> measures) {}

    private record Input(int position, DataType type) {}

    private Aggregation(RowSet rows, boolean isInput) {
        this.rows = rows;
        this.isInput = isInput;
    }

    static Value read(TemporalValue written, SpecNode field, RowSet rows, boolean isInput) {
        Aggregation reader = new Aggregation(rows, isInput);
        field.field("group_by").forEach(written.groupBy(), reader::addStage);
        Measure measure = reader.measure(written, field);
        Value value =
                new Value(measure.aggregate().type(), rows.table().unit(), scope -> reader.evaluate(measure, scope));
        return written.compare() == null ? value : compared(value, written.compare(), field.field("compare"));
    }

    private Input input(String name, SpecNode field) {
        if (grouped == null) {
            cells.add(rows.table().cell(Reading.column(name, field, rows.table().snapshot()), isInput));
            return new Input(cells.size() - 1, cells.get(cells.size() - 1).type());
        }

        return new Input(
                List.copyOf(grouped.keySet()).indexOf(name),
                Reading.named(name, field, "key or value of the stage before", grouped.keySet(), grouped));
    }

    private Measure measure(TemporalValue written, SpecNode field) {
        Input input = written.column() == null ? null : input(written.column(), field.field("column"));
        return new Measure(
                Aggregate.read(written.agg(), field, input == null ? null : input.type()),
                input == null ? EVERY_ROW : input.position());
    }

    private void addStage(TemporalValue.Regrouping written, SpecNode stage) {
        Map<String, DataType> results = new LinkedHashMap<>();
        List<Integer> keys = new ArrayList<>();
        stage.field("keys").forEach(written.keys(), (name, key) -> {
            Input input = input(name, key);
            if (!KeyCodec.isOrderable(input.type()) || results.put(name, input.type()) != null) {
                throw Fault.BAD_TYPE.at(
                        key, "is %s. Group by columns of numbers, text or times, each once.".formatted(key.json()));
            }
            keys.add(input.position());
        });
        List<Measure> measures = new ArrayList<>();
        SpecRecords.orEmpty(written.values()).forEach((name, value) -> {
            SpecNode field = stage.field("values").field(name);
            Reading.only(field, "agg", "column");
            Measure measure = measure(value, field);
            if (results.put(name, measure.aggregate().type()) != null) {
                throw Fault.UNSUPPORTED.at(field, "has the name of a key. Rename it.");
            }
            measures.add(measure);
        });
        stages.add(new Stage(keys, measures));
        grouped = results;
    }

    private @Nullable Object evaluate(Measure measure, Value.Scope scope) {
        if (stages.isEmpty() && measure.position() == EVERY_ROW) {
            return rows.count(scope.data(), scope.effort(), scope.row(), scope.time());
        }
        Consumer<Consumer<List<@Nullable Object>>> source =
                each -> rows.walk(scope.data(), scope.effort(), scope.row(), scope.time(), false, row -> {
                    List<@Nullable Object> values = new ArrayList<>(cells.size());
                    cells.forEach(cell -> values.add(cell.at(scope.data(), row, scope.time())));
                    each.accept(values);
                    return true;
                });
        for (Stage stage : stages) {
            source = regroup(source, stage)::forEach;
        }
        Aggregate.Tally tally = measure.aggregate().start();
        source.accept(row -> tally.add(measure.in(row)));
        return tally.result();
    }

    private record Group(List<@Nullable Object> key, List<Aggregate.Tally> tallies) {}

    private List<List<@Nullable Object>> regroup(Consumer<Consumer<List<@Nullable Object>>> source, Stage stage) {
        Map<List<?>, Group> groups = new LinkedHashMap<>();
        source.accept(row -> {
            List<@Nullable Object> key = new ArrayList<>();
            stage.keys().forEach(position -> key.add(row.get(position)));
            Group group = groups.computeIfAbsent(
                    key.stream()
                            .map(value -> Optional.ofNullable(value).map(Scalars::identity))
                            .toList(),
                    unused -> new Group(
                            key,
                            stage.measures().stream()
                                    .map(measure -> measure.aggregate().start())
                                    .toList()));
            for (int i = 0; i < group.tallies().size(); i++) {
                group.tallies().get(i).add(stage.measures().get(i).in(row));
            }
            if (groups.size() > RowSet.MOST_ROWS) {
                throw RowSet.tooMany(rows.pointer(), "groups", "Narrow the window.");
            }
        });
        List<List<@Nullable Object>> results = new ArrayList<>();
        for (Group group : groups.values()) {
            group.tallies().forEach(tally -> group.key().add(tally.result()));
            results.add(group.key());
        }
        return results;
    }

    private static Value compared(Value value, List<JsonNode> parts, SpecNode field) {
        if (parts.size() != 2 || parts.stream().anyMatch(JsonNode::isNull)) {
            throw Fault.BAD_TYPE.instead(
                    field,
                    "is %s. Give an operator and a value, such as [\">\", 0].".formatted(Wording.brief(field.json())));
        }
        if (!parts.get(0).isString()) {
            field.item(0).expected("text");
        }
        String symbol = Reading.choice(parts.get(0).asString(""), field.item(0), "=", "!=", "<", "<=", ">", ">=");
        boolean isExact = parts.get(1).isNumber() && Scalars.isNumber(value.type()) && !Types.isFloating(value.type());
        Object bound = isExact
                ? parts.get(1).decimalValue()
                : Reading.need(Scalars.constant(parts.get(1), field.item(1), value.type()));
        return value.then(DataTypes.BOOLEAN(), result -> {
            if (Types.isFloating(value.type()) && Double.isNaN(Scalars.real(result))) {
                return symbol.equals("!=");
            }
            int order = Scalars.compare(isExact ? Scalars.exact(result) : result, bound);
            return symbol.equals("!=") ? order != 0 : symbol.contains(order == 0 ? "=" : order < 0 ? "<" : ">");
        });
    }
}
