package io.windrow.engine.temporal;

import io.windrow.engine.batch.Effort;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.batch.ValueSink;
import io.windrow.engine.table.Column;
import io.windrow.engine.temporal.values.Label;
import io.windrow.engine.temporal.values.Timeline;
import io.windrow.engine.temporal.values.Value;
import io.windrow.engine.temporal.values.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Lays out the columns that are computed for an entity at a time, for a version's samples and for a request's. */
record SampleLayout(TemporalSpec spec, Database data, Fit fit, Effort effort, RowType graphsType) {
    static final String FEATURES = "features";
    static final String LABEL = "label";
    private static final String NEIGHBORHOODS = "neighborhoods";

    /** The anchors of the samples that were asked for, by their row in the answer. */
    interface Asked {
        int entity(int row);

        long time(int row);

        @Nullable
        Object supplied(Column column, int row);
    }

    /** The type of all neighbourhoods is deep, so it is built once and not for each batch. */
    static SampleLayout of(TemporalSpec spec, Database data, Fit fit) {
        Map<String, DataType> graphs = new LinkedHashMap<>();
        spec.neighborhoods().forEach((name, shape) -> graphs.put(name, NeighborhoodValues.type(shape, data)));
        return new SampleLayout(spec, data, fit, Effort.IGNORED, Values.struct(graphs));
    }

    /** The same layout, counting its work for one request. */
    SampleLayout counting(Effort request) {
        return new SampleLayout(spec, data, fit, request, graphsType);
    }

    Value.Scope scope(Asked asked, int row) {
        return new Value.Scope(data, fit, effort, asked.entity(row), asked.time(row));
    }

    List<OutputColumn.Computed> keys(Asked asked) {
        return List.of(
                new OutputColumn.Computed(
                        "entity", spec.entity().keyType(), row -> data.key(spec.entity(), asked.entity(row))),
                new OutputColumn.Computed(
                        "anchor_time", data.ticks().type(), row -> data.ticks().timestamp(asked.time(row))));
    }

    List<OutputColumn.Computed> parts(Asked asked, boolean withLabels) {
        List<OutputColumn.Computed> parts = new ArrayList<>();
        if (!spec.features().names().isEmpty()) {
            parts.add(timed(
                    FEATURES,
                    Values.struct(spec.features().types()),
                    row -> spec.features().of(scope(asked, row), asked.entity(row))));
        }
        if (withLabels) {
            struct(
                            LABEL,
                            spec.labels(),
                            Label::type,
                            label -> row -> label.formula()
                                    .of(
                                            scope(asked, row),
                                            label.supplied() == null ? null : asked.supplied(label.supplied(), row)))
                    .ifPresent(parts::add);
        }
        struct(
                        "events",
                        spec.events(),
                        list -> DataTypes.ARRAY(list.element(data.ticks())),
                        list -> row -> list.of(scope(asked, row)))
                .ifPresent(parts::add);
        Timeline timeline = spec.timeline();
        if (timeline != null) {
            parts.add(timed("timeline", Timeline.TYPE, row -> timeline.of(scope(asked, row))));
            if (timeline.isPacked()) {
                parts.add(timed("tokens", DataTypes.ARRAY(DataTypes.INT()), row -> timeline.tokens(scope(asked, row))));
            }
        }
        if (!spec.neighborhoods().isEmpty()) {
            parts.add(neighborhoods(asked));
        }
        return parts;
    }

    private OutputColumn.Computed neighborhoods(Asked asked) {
        List<NeighborhoodValues> graphs = spec.neighborhoods().values().stream()
                .map(shape -> new NeighborhoodValues(shape, data))
                .toList();
        OutputColumn.Computed byValue = timed(
                NEIGHBORHOODS,
                graphsType,
                row -> GenericRow.of(graphs.stream()
                        .map(graph -> graph.of(scope(asked, row)))
                        .toArray()));
        return new OutputColumn.Computed(byValue.column(), byValue.values(), (sink, from, to) -> {
            long start = System.nanoTime();
            ValueSink.Structs struct = (ValueSink.Structs) sink;
            for (int i = 0; i < graphs.size(); i++) {
                graphs.get(i)
                        .write(
                                row -> scope(asked, row),
                                from,
                                to,
                                struct.members().get(i));
            }
            struct.end(to - from);
            effort.addTime(NEIGHBORHOODS, start);
        });
    }

    private <T> Optional<OutputColumn.Computed> struct(
            String name,
            Map<String, T> members,
            Function<T, DataType> typeOf,
            Function<T, IntFunction<@Nullable Object>> valuesOf) {
        Map<String, DataType> types = new LinkedHashMap<>();
        members.forEach((member, part) -> types.put(member, typeOf.apply(part)));
        List<IntFunction<@Nullable Object>> values =
                members.values().stream().map(valuesOf).toList();
        return members.isEmpty()
                ? Optional.empty()
                : Optional.of(timed(name, Values.struct(types), row -> {
                    GenericRow struct = new GenericRow(values.size());
                    for (int i = 0; i < values.size(); i++) {
                        struct.setField(i, values.get(i).apply(row));
                    }
                    return struct;
                }));
    }

    private OutputColumn.Computed timed(String name, DataType type, IntFunction<@Nullable Object> values) {
        return new OutputColumn.Computed(name, type, row -> {
            long start = System.nanoTime();
            Object value = values.apply(row);
            effort.addTime(name, start);
            return value;
        });
    }

    /**
     * The sizes of a sample's lists. Events are counted without reading their columns, and a scalar feature has size 1.
     */
    JsonNode sizes(Value.Scope scope) {
        long start = System.nanoTime();
        ObjectNode sizes = JsonNodeFactory.instance.objectNode();
        spec.events()
                .forEach((name, list) -> sizes.withObjectProperty("events")
                        .put(name, Math.min(list.limit(), list.rows().count(data, effort, scope.row(), scope.time()))));
        Timeline timeline = spec.timeline();
        if (timeline != null) {
            sizes.put("timeline", timeline.size(scope));
            if (timeline.isPacked()) {
                sizes.put("tokens", timeline.length(scope));
            }
        }
        spec.features()
                .names()
                .forEach(name -> sizes.withObjectProperty(FEATURES)
                        .put(name, spec.features().size(name, scope)));
        effort.addTime("lengths", start);
        return sizes;
    }
}
