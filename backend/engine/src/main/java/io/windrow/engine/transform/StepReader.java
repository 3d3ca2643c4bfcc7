package io.windrow.engine.transform;

import io.windrow.engine.kind.OutputField;
import io.windrow.engine.spec.SpecField;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.stats.Statistics;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Checks each step against the columns as the steps before it left them, and adds it to a chain. */
final class StepReader {
    private static final int MOST_STEPS = 256;
    private static final Set<String> OPTIONAL = Set.of("dims", "to_dims", "per_offset", "clip");

    private final Chain chain;
    private final Chain.Scope scope;
    private final Set<String> taken;
    /** The columns that a step may work on now, by their present names. */
    private final Map<String, Flow> flows = new LinkedHashMap<>();
    /** The served column whose place each of those has. */
    private final Map<String, String> places = new HashMap<>();

    StepReader(Chain chain, Chain.Scope scope) {
        this.chain = chain;
        this.scope = scope;
        this.taken = new HashSet<>(scope.taken());
        for (Chain.Served served : scope.served()) {
            Layout layout = Layout.of(served.column(), served.offsets(), served.mask(), scope.features());
            if (layout != null) {
                flows.put(layout.name(), Flow.stored(layout));
                places.put(layout.name(), layout.name());
            }
        }
    }

    void read(TransformSpec step, SpecNode at) {
        if (chain.steps.size() == MOST_STEPS) {
            at.reject("is one step too many. Use at most %d.".formatted(MOST_STEPS));
        }
        at.refuseFieldsBut(step.op().fields());
        step.op().fields().stream()
                .filter(field -> !OPTIONAL.contains(field) && !at.field(field).isPresent())
                .forEach(field -> at.field(field)
                        .reject("is missing, and %s needs it. Add it.".formatted(SpecField.spelling(step.op()))));
        at.requireSound();
        ObjectNode normal = SpecRecords.write(step);
        Flow result = step.op() == TransformSpec.TransformOp.CONCAT
                ? concat(step, at)
                : change(flow(Objects.requireNonNull(step.column()), at.field("column")), step, at, normal);
        flows.put(result.layout().name(), result);
        chain.outputs.put(Objects.requireNonNull(places.get(result.layout().name())), result);
        chain.steps.add(normal);
    }

    private Flow change(Flow flow, TransformSpec step, SpecNode at, ObjectNode normal) {
        return switch (step.op()) {
            case SELECT ->
                flow.selecting(
                        noted(Dimensions.read(step.dims(), at.field("dims"), flow.layout()), "dims", at, normal));
            case RELATIVE -> relative(flow, step, at, normal);
            case RELATIVE_POSE -> relativePose(flow, step, at, normal);
            case ROTATION -> rotation(flow, step, at, normal);
            case NORMALIZE -> normalize(flow, step, at, normal);
            case PAD, CONCAT -> pad(flow, Objects.requireNonNull(step.width()), at);
        };
    }

    /** Throws the step's faults so far, or writes the positions into its normal form. */
    private static int[] noted(int[] dims, String field, SpecNode at, ObjectNode normal) {
        at.requireSound();
        Arrays.stream(dims).forEach(normal.putArray(field)::add);
        return dims;
    }

    private Flow flow(String name, SpecNode at) {
        if (!flows.containsKey(name)) {
            at.reject("is '%s', which is %s at this step. Choose from %s."
                    .formatted(
                            Wording.brief(name),
                            taken.contains(name)
                                    ? "neither a number nor a list of numbers with a fixed length"
                                    : "not among the sample's columns",
                            Wording.names(flows.keySet())));
            at.requireSound();
        }
        Flow flow = Objects.requireNonNull(flows.get(name));
        if (!chain.outputs.containsKey(places.get(name))) {
            chain.inputs.put(name, flow.layout());
            chain.replaced.add(name);
        }
        return flow;
    }

    /** The stored column that a step is relative to, at the anchor. */
    private Layout anchor(TransformSpec step, SpecNode at) {
        Map<String, Layout> layouts = new LinkedHashMap<>();
        scope.table()
                .forEach(column -> Optional.ofNullable(Layout.of(column, List.of(0), "", scope.features()))
                        .ifPresent(layout -> layouts.put(column.name(), layout)));
        if (!layouts.containsKey(step.to())) {
            at.field("to").expected("a stored column of numbers: " + Wording.names(layouts.keySet()));
            at.requireSound();
        }
        Layout layout = Objects.requireNonNull(layouts.get(step.to()));
        chain.inputs.putIfAbsent(
                layout.name(),
                scope.served().stream()
                        .filter(served -> served.column().name().equals(layout.name()))
                        .map(served -> Layout.of(served.column(), served.offsets(), served.mask(), scope.features()))
                        .findFirst()
                        .orElse(layout));
        return layout;
    }

    private Flow concat(TransformSpec step, SpecNode at) {
        List<String> names = Objects.requireNonNull(step.columns());
        String into = Objects.requireNonNull(step.into());
        if (names.isEmpty() || Set.copyOf(names).size() < names.size()) {
            at.field("columns").expected("a list of different columns");
        }
        List<Flow> parts = new ArrayList<>();
        at.field("columns").forEach(names, (name, item) -> {
            parts.add(flow(name, item));
            List<Integer> offsets = parts.get(parts.size() - 1).layout().offsets();
            if (!offsets.equals(parts.get(0).layout().offsets())) {
                item.reject("is '%s', whose offsets differ from those of '%s'. Give both the same."
                        .formatted(name, names.get(0)));
            }
        });
        at.requireSound();
        String place = Objects.requireNonNull(places.get(names.get(0)));
        for (Flow part : parts) {
            String name = part.layout().name();
            flows.remove(name);
            chain.outputs.remove(places.remove(name));
            taken.removeAll(List.of(name, name + OutputField.PAD_MASK));
            if (part.layout().hasDimMask()) {
                taken.remove(name + OutputField.DIM_MASK);
            }
        }
        boolean hasOwnMask = parts.get(0).layout().mask().equals(names.get(0) + OutputField.PAD_MASK);
        boolean hasDimMask = parts.stream().anyMatch(part -> part.layout().hasDimMask());
        if (into.isBlank()) {
            at.field("into").expected("a name");
        }
        take(into, at.field("into"));
        take(into + OutputField.PAD_MASK, at.field("into"));
        if (hasDimMask) {
            take(into + OutputField.DIM_MASK, at.field("into"));
        }
        places.put(into, place);
        return Flow.joined(
                parts,
                into,
                hasOwnMask ? into + OutputField.PAD_MASK : parts.get(0).layout().mask(),
                hasDimMask);
    }

    private void take(String name, SpecNode at) {
        if (!taken.add(name)) {
            at.reject(
                    "makes a column '%s', which the samples have already. Choose another name, or leave that one out of columns."
                            .formatted(Wording.brief(name)));
        }
        at.requireSound();
    }

    private Flow relative(Flow flow, TransformSpec step, SpecNode at, ObjectNode normal) {
        Layout to = anchor(step, at);
        int[] dims = noted(Dimensions.read(step.dims(), at.field("dims"), flow.layout()), "dims", at, normal);
        List<JsonNode> toDims = step.toDims();
        if (toDims == null && step.dims() != null) {
            // Names are looked up in the other column too, unless it names its dimensions quite differently.
            boolean sharesNames = step.dims().stream()
                    .anyMatch(dim -> dim.isString() && to.names().contains(dim.asString()));
            toDims = sharesNames
                    ? step.dims()
                    : normal.path("dims").valueStream().toList();
        }
        SpecNode place = at.field(step.toDims() == null && step.dims() != null ? "dims" : "to_dims");
        int[] others = Dimensions.read(
                toDims, place, to, dims.length, "'%s'".formatted(flow.layout().name()));
        return flow.relativeTo(to, dims, noted(others, "to_dims", at, normal));
    }

    private Flow relativePose(Flow flow, TransformSpec step, SpecNode at, ObjectNode normal) {
        Layout to = anchor(step, at);
        RotationForm form = Objects.requireNonNull(step.format());
        int[] position = Dimensions.read(step.position(), at.field("position"), flow.layout(), 3, "a position");
        int[] rotation = Dimensions.read(
                step.rotation(),
                at.field("rotation"),
                flow.layout(),
                form.names().size(),
                SpecField.spelling(form));
        at.requireSound();
        int[] both = ArrayUtils.addAll(position, rotation);
        if (Arrays.stream(both).distinct().count() < both.length) {
            at.field("rotation").reject("shares a dimension with position. Give each its own.");
        } else if (Arrays.stream(both).anyMatch(dim -> dim >= to.width())) {
            at.field("to")
                    .reject("is '%s', which has only %d dimensions. Choose a column with a pose in the same ones."
                            .formatted(to.name(), to.width()));
        }
        chain.hasRotations = true;
        return Poses.relativeTo(
                flow, to, noted(position, "position", at, normal), noted(rotation, "rotation", at, normal), form);
    }

    private Flow rotation(Flow flow, TransformSpec step, SpecNode at, ObjectNode normal) {
        RotationForm from = Objects.requireNonNull(step.from());
        Map<String, RotationForm> forms = new LinkedHashMap<>();
        Arrays.stream(RotationForm.values()).forEach(form -> forms.put(SpecField.spelling(form), form));
        if (!forms.containsKey(step.to())) {
            at.field("to").expected("one of " + Wording.names(forms.keySet()));
        }
        int[] dims = Dimensions.read(
                step.dims(), at.field("dims"), flow.layout(), from.names().size(), SpecField.spelling(from));
        if (at.isSound() && IntStream.range(0, dims.length).anyMatch(i -> dims[i] != dims[0] + i)) {
            at.field("dims").expected("neighbouring dimensions in rising order, which a select can make of them");
        }
        chain.hasRotations = true;
        return Poses.converted(
                flow, noted(dims, "dims", at, normal)[0], from, Objects.requireNonNull(forms.get(step.to())));
    }

    private Flow normalize(Flow flow, TransformSpec step, SpecNode at, ObjectNode normal) {
        if (step.clip() != null && step.clip() <= 0) {
            at.field("clip").expected("a number above 0");
        }
        int[] dims = Arrays.stream(Dimensions.read(step.dims(), at.field("dims"), flow.layout()))
                .sorted()
                .toArray();
        Normalizer normalizer = new Normalizer(
                chain.normalizers.size(),
                flow,
                dims,
                Objects.requireNonNull(step.method()),
                Objects.equals(step.perOffset(), true),
                Objects.requireNonNullElse(step.clip(), Double.POSITIVE_INFINITY));
        if (normalizer.statisticsCount() > Statistics.MAX_DIMENSIONS) {
            at.reject(
                    "needs statistics of %d numbers, and %d is the most. Normalise fewer dimensions, or all offsets together."
                            .formatted(normalizer.statisticsCount(), Statistics.MAX_DIMENSIONS));
        }
        var unused = noted(dims, "dims", at, normal);
        if (!normalizer.perOffset()) {
            normal.remove("per_offset");
        }
        chain.normalizers.add(normalizer);
        return normalizer.output();
    }

    private Flow pad(Flow flow, int width, SpecNode at) {
        if (width < flow.layout().width()) {
            at.field("width")
                    .reject(
                            "is %d, and '%s' has %d dimensions at this step. Pad to at least that many, or select some first."
                                    .formatted(
                                            width,
                                            flow.layout().name(),
                                            flow.layout().width()));
        } else if (!flow.layout().hasDimMask()) {
            take(flow.layout().name() + OutputField.DIM_MASK, at.field("column"));
        }
        at.requireSound();
        return flow.paddedTo(width);
    }
}
