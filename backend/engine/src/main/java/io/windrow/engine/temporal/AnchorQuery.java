package io.windrow.engine.temporal;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.Effort;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.table.Column;
import io.windrow.engine.temporal.anchors.EntityFinder;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.temporal.scalars.Scalars;
import io.windrow.engine.temporal.values.Values;
import io.windrow.engine.temporal.written.RequestedAnchor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Samples for the entities and times that a request names, which need not be among the version's anchors. */
final class AnchorQuery implements BatchSource {
    private final SampleLayout layout;
    private final boolean withLabels;
    private final int[] entities;
    private final long[] times;
    private final Map<String, DataType> carried = new LinkedHashMap<>();
    private final List<GenericRow> carries;

    AnchorQuery(SampleLayout layout, List<JsonNode> anchors, boolean withLabels) {
        TemporalSpec spec = layout.spec();
        this.layout = layout;
        this.withLabels = withLabels;
        SpecNode list = SpecNode.ofRequest(
                "anchors",
                JsonNodeFactory.instance.arrayNode().addAll(anchors),
                Fault.BAD_TYPE.name(),
                Fault.UNSUPPORTED.name());
        List<RequestedAnchor> items = IntStream.range(0, anchors.size())
                .mapToObj(i -> SpecRecords.read(list.item(i), RequestedAnchor.class))
                .toList();
        Map<String, List<JsonNode>> given = new LinkedHashMap<>();
        items.forEach(item -> SpecRecords.orEmpty(item.carry())
                .forEach((name, value) ->
                        given.computeIfAbsent(name, unused -> new ArrayList<>()).add(value)));
        // The version's own carried columns keep their types; others take those of their values.
        spec.carry().stream()
                .filter(column -> given.containsKey(column.name()))
                .forEach(column -> carried.put(column.name(), column.type().nullable()));
        given.forEach((name, values) ->
                carried.putIfAbsent(name, Objects.requireNonNullElse(Scalars.typeOf(values), DataTypes.STRING())));
        this.times =
                Reading.items(items, list, (item, at) -> layout.data().ticks().time(item.time(), at.field("time")))
                        .stream()
                        .mapToLong(Long::longValue)
                        .toArray();
        List<Optional<Object>> keys = Reading.items(
                items,
                list,
                (item, at) -> Optional.ofNullable(Scalars.constant(
                        item.entity(), at.field("entity"), spec.entity().keyType())));
        this.carries = Reading.items(
                items,
                list,
                (item, at) -> GenericRow.of(carried.entrySet().stream()
                        .map(member -> Scalars.constant(
                                SpecRecords.orEmpty(item.carry()).get(member.getKey()),
                                at.field("carry").field(member.getKey()),
                                member.getValue()))
                        .toArray()));
        list.check(ErrorCode.INVALID_REQUEST);
        EntityFinder finder =
                new EntityFinder(spec.selection(), layout.data(), spec.entity().keyType());
        this.entities = IntStream.range(0, items.size())
                .map(i -> finder.find(
                        keys.get(i).orElse(null),
                        times[i],
                        list.item(i).field("entity").pointer(),
                        () -> list.item(i).path()))
                .toArray();
    }

    @Override
    public Effort effort() {
        return layout.effort();
    }

    @Override
    public long rows() {
        return entities.length;
    }

    @Override
    public List<OutputColumn> plan(long first, int count) {
        int base = (int) first;
        SampleLayout.Asked asked = new SampleLayout.Asked() {
            @Override
            public int entity(int row) {
                return entities[base + row];
            }

            @Override
            public long time(int row) {
                return times[base + row];
            }

            @Override
            public @Nullable Object supplied(Column column, int row) {
                return null;
            }
        };
        List<OutputColumn> plan = new ArrayList<>(layout.keys(asked));
        if (!carried.isEmpty()) {
            plan.add(new OutputColumn.Computed("carry", Values.struct(carried), row -> carries.get(base + row)));
        }
        plan.addAll(layout.parts(asked, withLabels));
        return plan;
    }
}
