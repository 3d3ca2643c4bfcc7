package io.windrow.engine.sequences;

import io.windrow.engine.kind.Group;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Texts;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.types.DataTypes;
import tools.jackson.databind.node.ObjectNode;

/** Reads the steps that make a sample's columns, from {@code concat} on, and adds their normal form to a spec's. */
final class OutputsReader {
    private final SpecNode spec;
    private final ObjectNode normal;
    private final Inputs inputs;
    private final UnaryOperator<Output> cut;
    private final List<Output> casts = new ArrayList<>();

    /** @param cut gives a column as a piece has it */
    OutputsReader(SpecNode spec, ObjectNode normal, Inputs inputs, UnaryOperator<Output> cut) {
        this.spec = spec;
        this.normal = normal;
        this.inputs = inputs;
        this.cut = cut;
    }

    List<Output> read(List<String> served) {
        Map<String, Output> byName = new LinkedHashMap<>();
        served.forEach(name -> byName.put(name, cut.apply(Output.of(inputs, name))));
        List<Output> partLengths = concat(byName);
        List<Output> outputs = renamed(
                Stream.concat(byName.values().stream(), partLengths.stream()).toList());
        if (spec.field("dataset_name").isPresent()) {
            BinaryString name = Texts.stored(spec.field("dataset_name").textOr(""));
            normal.put("dataset_name", name.toString());
            outputs.add(new Output(
                    Column.of(Group.PART, DataTypes.STRING()),
                    List.of(),
                    false,
                    (row, piece) -> name,
                    (row, piece) -> 0));
        }
        Set<String> names = new HashSet<>(List.of(OutputField.SAMPLE_INDEX));
        if (flag("trace")) {
            SequencesSpec.TRACE.forEach(column -> names.add(column.name()));
        }
        outputs.stream()
                .filter(output -> !names.add(output.name()))
                .forEach(output -> spec.field("rename")
                        .reject("leaves two outputs named '%s'. Rename one, or leave it out of columns."
                                .formatted(output.name())));
        return outputs;
    }

    private boolean flag(String name) {
        boolean isSet = spec.field(name).flag(false);
        if (isSet) {
            normal.put(name, true);
        }
        return isSet;
    }

    /** Sets the joined columns, and gives those of their parts' lengths. */
    private List<Output> concat(Map<String, Output> byName) {
        List<Concat> concats = new ArrayList<>();
        spec.field("concat").members().forEach((name, field) -> {
            Concat concat = Concat.read(name, field, inputs, cut);
            if (concat != null) {
                concats.add(concat);
                byName.put(name, concat.joined());
                normal.withObjectProperty("concat").set(name, concat.json());
            }
        });
        concats.stream().filter(Concat::mayFail).map(Concat::joined).forEach(casts::add);
        return flag("part_lengths") ? concats.stream().map(Concat::partLengths).toList() : List.of();
    }

    private List<Output> renamed(List<Output> outputs) {
        List<String> names = outputs.stream().map(Output::name).toList();
        Map<String, String> renames = new TreeMap<>();
        spec.field("rename").members().forEach((from, to) -> {
            if (!names.contains(from)) {
                to.reject("names no output. Choose from %s.".formatted(Wording.names(names)));
            } else if (to.textOr(from).isBlank()) {
                to.expected("a name");
            } else if (!to.json().asString(from).equals(from)) {
                renames.put(from, to.json().asString(from));
            }
        });
        renames.forEach((from, to) -> normal.withObjectProperty("rename").put(from, to));
        return outputs.stream()
                .map(output -> output.named(renames.getOrDefault(output.name(), output.name())))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    List<Output> lengthColumns(List<Output> outputs) {
        Map<String, Output> lists = new LinkedHashMap<>();
        outputs.stream()
                .filter(output -> !output.column().dimensions().isEmpty())
                .forEach(output -> lists.put(output.name(), output));
        Map<String, Output> chosen = new TreeMap<>();
        for (SpecNode item : spec.field("length_columns").items()) {
            Output output = lists.get(item.json().asString(""));
            if (output == null) {
                item.expected(
                        lists.isEmpty()
                                ? "a list output; tokenize a text column to have one"
                                : "a list output, by its final name: " + Wording.names(lists.keySet()));
            } else if (chosen.put(output.name(), output) != null) {
                item.reject("repeats '%s'. List each column once.".formatted(output.name()));
            }
        }
        chosen.keySet()
                .forEach(name -> normal.withArrayProperty("length_columns").add(name));
        return List.copyOf(chosen.values());
    }

    List<Output> casts() {
        return casts;
    }
}
