package io.windrow.engine.temporal;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Column;
import io.windrow.engine.temporal.anchors.EntityFinder;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.temporal.scalars.Scalars;
import io.windrow.engine.temporal.values.Values;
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
                "anchors", JsonNodeFactory.instance.arrayNode().addAll(anchors), Fault.BAD_TYPE.name());
        List<SpecNode> items = list.items();
        // The version's own carried columns keep their types; others take those of their values.
        spec.carry().forEach(column -> carried.put(column.name(), column.type().nullable()));
        carried.keySet()
                .removeIf(name -> anchors.stream()
                        .noneMatch(anchor -> anchor.path("carry").has(name)));
        items.forEach(item -> item.field("carry")
                .members()
                .keySet()
                .forEach(name -> carried.computeIfAbsent(
                        name,
                        unused -> Objects.requireNonNullElse(
                                Scalars.typeOf(anchors.stream()
                                        .map(anchor -> anchor.path("carry").path(name))
                                        .toList()),
                                DataTypes.STRING()))));
        items.forEach(item -> Reading.only(item, "entity", "time", "carry"));
        this.times = Reading.items(list, item -> layout.data().ticks().time(item.field("time"))).stream()
                .mapToLong(Long::longValue)
                .toArray();
        List<Optional<Object>> keys = Reading.items(
                list,
                item -> Optional.ofNullable(
                        Scalars.constant(item.field("entity"), spec.entity().keyType())));
        this.carries = Reading.items(
                list,
                item -> GenericRow.of(carried.entrySet().stream()
                        .map(member -> Scalars.constant(item.field("carry").field(member.getKey()), member.getValue()))
                        .toArray()));
        list.check(ErrorCode.INVALID_REQUEST);
        EntityFinder finder =
                new EntityFinder(spec.selection(), layout.data(), spec.entity().keyType());
        this.entities = IntStream.range(0, items.size())
                .map(i -> finder.find(
                        keys.get(i).orElse(null),
                        times[i],
                        items.get(i).field("entity").pointer(),
                        () -> items.get(i).path()))
                .toArray();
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
