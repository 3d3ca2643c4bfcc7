package io.windrow.engine.sequences;

import io.windrow.engine.kind.Group;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Texts;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Checks the steps that make a sample's columns, from {@code concat} on. */
final class OutputsReader {
    private final SequencesSpec written;
    private final SpecNode at;
    private final Inputs inputs;
    private final UnaryOperator<Output> cut;
    private final List<Concat> concats = new ArrayList<>();
    private final Map<String, String> renames = new TreeMap<>();

    /** @param cut restricts a column to the sample's piece of the row */
    OutputsReader(SequencesSpec written, SpecNode at, Inputs inputs, UnaryOperator<Output> cut) {
        this.written = written;
        this.at = at;
        this.inputs = inputs;
        this.cut = cut;
    }

    List<Output> read(List<String> served) {
        Map<String, Output> byName = new LinkedHashMap<>();
        served.forEach(name -> byName.put(name, cut.apply(Output.of(inputs, name))));
        SpecRecords.orEmpty(written.concat()).forEach((name, parts) -> {
            Concat concat = Concat.check(name, parts, at.field("concat").field(name), inputs, cut);
            if (concat != null) {
                concats.add(concat);
                byName.put(name, concat.joined());
            }
        });
        Stream<Output> partLengths =
                Boolean.TRUE.equals(written.partLengths()) ? concats.stream().map(Concat::partLengths) : Stream.empty();
        List<Output> outputs =
                renamed(Stream.concat(byName.values().stream(), partLengths).toList());
        if (written.datasetName() != null) {
            BinaryString name = Texts.stored(written.datasetName());
            outputs.add(new Output(
                    Column.of(Group.PART, DataTypes.STRING()),
                    List.of(),
                    false,
                    (row, piece) -> name,
                    (row, piece) -> 0));
        }
        Set<String> names = new HashSet<>(List.of(OutputField.SAMPLE_INDEX));
        if (Boolean.TRUE.equals(written.trace())) {
            CheckedSpec.TRACE.forEach(column -> names.add(column.name()));
        }
        outputs.stream()
                .filter(output -> !names.add(output.name()))
                .forEach(output -> at.field("rename")
                        .reject("leaves two outputs named '%s'. Rename one, or leave it out of columns."
                                .formatted(output.name())));
        return outputs;
    }

    private List<Output> renamed(List<Output> outputs) {
        List<String> names = outputs.stream().map(Output::name).toList();
        Map<String, @Nullable String> given = written.rename() == null ? Map.of() : written.rename();
        given.forEach((from, to) -> {
            SpecNode place = at.field("rename").field(from);
            if (!names.contains(from)) {
                place.reject("names no output. Choose from %s.".formatted(Wording.names(names)));
            } else if (Objects.requireNonNullElse(to, from).isBlank()) {
                place.expected("a name");
            } else if (to != null && !to.equals(from)) {
                renames.put(from, to);
            }
        });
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
        at.field("length_columns").forEach(written.lengthColumns(), (name, item) -> {
            Output output = lists.get(name);
            if (output == null) {
                item.expected(
                        lists.isEmpty()
                                ? "a list output; tokenize a text column to have one"
                                : "a list output, by its final name: " + Wording.names(lists.keySet()));
            } else if (chosen.put(output.name(), output) != null) {
                item.reject("repeats '%s'. List each column once.".formatted(output.name()));
            }
        });
        return List.copyOf(chosen.values());
    }

    List<Output> casts() {
        return concats.stream().filter(Concat::mayFail).map(Concat::joined).toList();
    }

    /** It keeps the written order, which is that of the new columns. */
    Map<String, List<SequencesSpec.ConcatPart>> normalConcat() {
        Map<String, List<SequencesSpec.ConcatPart>> parts = new LinkedHashMap<>();
        concats.forEach(concat -> parts.put(concat.column().name(), concat.normalForm()));
        return parts;
    }

    /** Those that change a name, sorted by the old name. */
    Map<String, String> renames() {
        return renames;
    }

    /** The name as the samples have it, after the round trip through UTF-8. */
    @Nullable
    String datasetName() {
        return written.datasetName() == null
                ? null
                : Texts.stored(written.datasetName()).toString();
    }
}
