package io.windrow.engine.transform;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.table.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A spec's transforms after they were checked, and before they are fitted. Only {@link StepReader} changes one. */
public final class Chain {
    /** In normal form, with every list of dimensions written out as positions. */
    final List<ObjectNode> steps = new ArrayList<>();

    /** The stored columns that the steps read. */
    final Map<String, Layout> inputs = new LinkedHashMap<>();

    /** Each transformed column, by the served column whose place in a batch it takes. */
    final Map<String, Flow> outputs = new LinkedHashMap<>();

    /** The served columns that went into some output. */
    final Set<String> replaced = new HashSet<>();

    final List<Normalizer> normalizers = new ArrayList<>();
    boolean hasRotations;

    /** A column of the samples before any step. */
    public record Served(Column column, List<Integer> offsets, String mask) {}

    /**
     * What steps may name.
     *
     * @param table every column that there is, served or not
     * @param taken the names of all that a batch has
     * @param features the table's, which name the dimensions
     */
    public record Scope(List<Served> served, List<Column> table, Set<String> taken, JsonNode features) {}

    private Chain() {}

    /** Stops at the first step with a fault, since the later ones depend on what it gives. */
    public static Chain check(List<TransformSpec> written, SpecNode at, Scope scope) {
        Chain chain = new Chain();
        StepReader reader = new StepReader(chain, scope);
        at.forEach(written, (step, place) -> {
            place.requireSound();
            reader.read(step, place);
        });
        return chain;
    }

    public boolean isEmpty() {
        return steps.isEmpty();
    }

    public boolean needsFitting() {
        return !normalizers.isEmpty();
    }

    public List<TransformSpec> normalForm() {
        return steps.stream()
                .map(step -> SpecRecords.read(SpecNode.root(step), TransformSpec.class))
                .toList();
    }
}
