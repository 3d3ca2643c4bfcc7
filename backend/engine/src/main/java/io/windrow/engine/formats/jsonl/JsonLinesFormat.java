package io.windrow.engine.formats.jsonl;

import io.windrow.engine.formats.contract.Option;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.contract.WrongGuess;
import io.windrow.engine.formats.files.FileFormat;
import io.windrow.engine.formats.files.FileRows;
import io.windrow.engine.formats.files.Survey;
import io.windrow.engine.formats.files.SurveyedFile;
import io.windrow.engine.formats.files.Where;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.formats.text.TextFile;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** JSON Lines, or an array of objects. A column has one type in all of an import's files. */
public final class JsonLinesFormat extends FileFormat {
    @Override
    public String name() {
        return "jsonl";
    }

    @Override
    public Set<String> extensions() {
        return Set.of("jsonl", "ndjson", "json");
    }

    @Override
    public List<Option> options() {
        return List.of(TextFile.ENCODING, Option.TYPES, Where.OPTION);
    }

    @Override
    protected boolean guessesTypes() {
        return true;
    }

    @Override
    public void checkOptions(Options options) {
        var unused = List.of(options.types(), Optional.ofNullable(TextFile.namedEncoding(options)));
    }

    /** A file's first object, or a missing node. */
    public static JsonNode firstObject(Survey survey, SourceFile file) throws IOException {
        try (JsonRecords records = new JsonRecords(TextFile.of(survey, file), bytes -> {})) {
            return Objects.requireNonNullElse(records.next(), JsonNodeFactory.instance.missingNode());
        }
    }

    @Override
    public List<SurveyedFile> survey(List<SourceFile> files, Survey survey) throws IOException {
        Map<String, JsonShape> shapes = new LinkedHashMap<>();
        List<TextFile> texts = new ArrayList<>();
        boolean isComplete = true;
        for (SourceFile file : files) {
            texts.add(TextFile.of(survey, file));
            isComplete &= observe(texts.get(texts.size() - 1), shapes, survey.charactersPerFile(files.size()));
        }
        if (shapes.isEmpty()
                || !shapes.keySet().containsAll(survey.options().types().keySet())) {
            if (!survey.whole()) {
                throw new WrongGuess();
            }
            survey.requireTypedColumns(shapes.keySet());
            throw Source.invalid("'%s' has no object with a field, so it gives no columns. Add a row."
                    .formatted(survey.source().name()));
        }
        for (JsonShape shape : shapes.values()) {
            shape.settleLongIntegers(survey, isComplete);
        }
        List<Column> columns = shapes.entrySet().stream()
                .map(shape -> Column.of(shape.getKey(), shape.getValue().type()))
                .toList();
        return texts.stream()
                .map(text -> new SurveyedFile(text.file(), columns, List.of(), Map.of(), bytesRead -> {
                    JsonRecords records = new JsonRecords(text, bytesRead);
                    return FileRows.of(() -> row(text, records, shapes), records);
                }))
                .toList();
    }

    /** Whether it saw every row. */
    private static boolean observe(TextFile file, Map<String, JsonShape> shapes, long characters) throws IOException {
        Survey survey = file.survey();
        Set<String> mixed = new HashSet<>();
        try (JsonRecords records = new JsonRecords(file, file.surveying())) {
            Consumer<String> warn = path -> {
                if (mixed.add(path)) {
                    survey.warn(
                            "READ_AS_TEXT",
                            "Column '%s' is text, because line %d of '%s' has a value unlike those before it."
                                    .formatted(path, records.line(), file.name()));
                }
            };
            try {
                while (records.charactersRead() < characters) {
                    JsonNode object = records.next();
                    if (object == null) {
                        return true;
                    }
                    JsonShape.Line line = new JsonShape.Line(file.name(), records.line(), warn);
                    object.forEachEntry((name, value) -> {
                        shapes.computeIfAbsent(
                                        name,
                                        unused -> new JsonShape(
                                                name, survey.types().get(name), survey.mayWiden(name)))
                                .observe(value, line);
                        JsonShape.requireFew(shapes.size(), name);
                    });
                }
                return false;
            } catch (JsonShape.Misfit e) {
                throw file.badValue(records.line(), e.path, String.valueOf(e.getMessage()));
            }
        }
    }

    private static @Nullable InternalRow row(TextFile file, JsonRecords records, Map<String, JsonShape> shapes) {
        JsonNode object = records.next();
        try {
            if (object != null && !shapes.keySet().containsAll(object.propertyNames())) {
                throw new JsonShape.Misfit(
                        Wording.names(object.propertyNames()), "is new. Import the file when nothing writes to it.");
            }
            return object == null
                    ? null
                    : GenericRow.of(shapes.entrySet().stream()
                            .map(shape -> shape.getValue().convert(object.path(shape.getKey())))
                            .toArray());
        } catch (JsonShape.Misfit e) {
            throw file.survey().whole()
                    ? file.badValue(records.line(), e.path, String.valueOf(e.getMessage()))
                    : new WrongGuess();
        }
    }
}
