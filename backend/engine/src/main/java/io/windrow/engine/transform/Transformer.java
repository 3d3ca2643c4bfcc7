package io.windrow.engine.transform;

import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.kind.DimensionHistograms;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.stats.ColumnSummary;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A fitted chain, which turns the plan of plain windows into that of transformed ones. */
public final class Transformer {
    private final Chain chain;
    private final List<ColumnSummary> fitted;
    private final ColumnCache cache;
    /** The masks that go with the columns that a concat replaced. */
    private final Set<String> droppedMasks = new HashSet<>();

    public Transformer(Chain chain, @Nullable Fit fit, ColumnCache cache) {
        this.chain = chain;
        this.fitted = fit == null ? List.of() : fit.statistics();
        this.cache = cache;
        chain.replaced.forEach(name -> droppedMasks.add(name + OutputField.PAD_MASK));
    }

    public List<OutputField> fields(List<OutputField> plain) {
        return replace(
                plain,
                OutputField::name,
                flow -> {
                    Layout layout = flow.layout();
                    return new OutputField(
                            layout.name(), "tensor", "FLOAT", layout.shape(), layout.offsets(), layout.mask());
                },
                layout -> new OutputField(
                        layout.mask(), "mask", "BOOLEAN", List.of(layout.steps()), layout.offsets(), null),
                layout -> new OutputField(
                        layout.name() + OutputField.DIM_MASK, "mask", "BOOLEAN", List.of(layout.width()), null, null));
    }

    /** Nothing is computed until a column's values are asked for, since plans are also made just to find their frames. */
    public List<OutputColumn> plan(List<OutputColumn> plain, WindowSource source, long[] samples) {
        if (chain.isEmpty()) {
            return plain;
        }
        Block block = new Block(source, samples, fitted, cache);
        return replace(
                plain,
                OutputColumn::name,
                flow -> new OutputColumn.Floats(
                        flow.layout().name(),
                        flow.layout().shape(),
                        () -> flow.values().apply(block),
                        () -> flow.floats(block)),
                layout -> new OutputColumn.Mask(layout.mask(), layout.steps(), block.padding(layout)),
                layout -> dimMask(layout, samples.length));
    }

    private <T> List<T> replace(
            List<T> plain,
            Function<T, String> nameOf,
            Function<Flow, T> column,
            Function<Layout, T> mask,
            Function<Layout, T> dimMask) {
        List<T> result = new ArrayList<>();
        for (T each : plain) {
            String name = nameOf.apply(each);
            Flow own = chain.outputs.get(name);
            Flow masked = droppedMasks.contains(name)
                    ? chain.outputs.get(StringUtils.removeEnd(name, OutputField.PAD_MASK))
                    : null;
            if (own != null) {
                result.add(column.apply(own));
            } else if (masked != null) {
                result.add(mask.apply(masked.layout()));
            } else if (!chain.replaced.contains(name) && !droppedMasks.contains(name)) {
                result.add(each);
            }
        }
        chain.outputs.values().stream()
                .map(Flow::layout)
                .filter(Layout::hasDimMask)
                .map(dimMask)
                .forEach(result::add);
        return result;
    }

    private static OutputColumn dimMask(Layout layout, int rows) {
        BitSet bits = new BitSet();
        for (int slot = 0; slot < rows * layout.width(); slot++) {
            bits.set(slot, layout.dimensions().get(slot % layout.width()).isReal());
        }
        return new OutputColumn.Mask(layout.name() + OutputField.DIM_MASK, layout.width(), bits);
    }

    /** The steps with their statistics, and the columns before and after them. */
    public ObjectNode document() {
        ObjectNode document = JsonNodeFactory.instance.objectNode();
        describe(chain.inputs.values().stream(), document.putObject("inputs"));
        describe(chain.outputs.values().stream().map(Flow::layout), document.putObject("outputs"));
        ArrayNode steps = document.putArray("steps");
        Iterator<ColumnSummary> statistics = fitted.iterator();
        for (ObjectNode step : chain.steps) {
            ObjectNode copy = step.deepCopy();
            if (step.has("method")) {
                copy.set("statistics", JsonMapper.shared().valueToTree(statistics.next()));
            }
            steps.add(copy);
        }
        return document;
    }

    private static void describe(Stream<Layout> layouts, ObjectNode into) {
        layouts.forEach(layout -> {
            ObjectNode column = into.putObject(layout.name()).put("scalar", layout.isScalar());
            layout.names().forEach(column.putArray("names")::add);
            layout.offsets().forEach(column.putArray("offsets")::add);
        });
    }

    public Map<String, List<DimensionHistograms>> histograms(WindowSource source) {
        Map<String, List<DimensionHistograms>> all = new LinkedHashMap<>();
        chain.outputs
                .values()
                .forEach(flow -> all.put(flow.layout().name(), Histograms.of(flow, chain, source, fitted, cache)));
        return all;
    }
}
