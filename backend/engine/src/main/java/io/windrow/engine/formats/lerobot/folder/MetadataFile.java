package io.windrow.engine.formats.lerobot.folder;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.parquet.ParquetFile;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.Keys;
import io.windrow.engine.table.convert.Widening;
import io.windrow.engine.value.ValueWriter;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.json.JsonMapper;

/** Reads the records of a file in {@code meta/} as JSON objects, be it JSON, JSON Lines or Parquet. */
public final class MetadataFile {
    // Python writes NaN and Infinity.
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private MetadataFile() {}

    /** One record of a file. */
    public record Entry(String path, JsonNode json) {
        /** The first of the spellings that has a value. pandas writes a missing number as NaN. */
        JsonNode field(String... spellings) {
            for (String name : spellings) {
                JsonNode value = json.path(name);
                if (json.hasNonNull(name)
                        && !(value.isValueNode() && value.asString().equals("NaN"))) {
                    return value;
                }
            }
            return JSON.missingNode();
        }

        @Nullable
        Long count(String... spellings) {
            JsonNode value = field(spellings);
            if (value.isMissingNode()) {
                return null;
            }
            Long count = value.isNumber() ? Keys.wholeNumber(value.numberValue()) : null;
            if (count == null || count < 0) {
                throw invalid(spellings[0], "a whole number of 0 or more");
            }
            return count;
        }

        long requiredCount(String name) {
            Long count = count(name);
            if (count == null) {
                throw invalid(name, "a whole number of 0 or more");
            }
            return count;
        }

        @Nullable
        Double number(String name) {
            JsonNode value = field(name);
            if (value.isMissingNode()) {
                return null;
            }
            if (!value.isNumber() || !Double.isFinite(value.numberValue().doubleValue())) {
                throw invalid(name, "a number");
            }
            return value.numberValue().doubleValue();
        }

        WindrowException invalid(String name, String wanted) {
            String found = json.has(name) ? Wording.brief(json.path(name)) : "missing";
            return Source.invalid("In '%s', %s is %s. Make it %s.".formatted(path, name, found, wanted));
        }
    }

    public static void forEach(Source source, String path, Consumer<Entry> action) throws IOException {
        Path file = source.fetch(path);
        if (path.endsWith(".parquet")) {
            forEachRow(file, path, action);
            return;
        }
        try (InputStream input = Files.newInputStream(file);
                MappingIterator<JsonNode> records =
                        JSON.readerFor(JsonNode.class).readValues(input)) {
            while (records.hasNextValue()) {
                action.accept(new Entry(path, records.nextValue()));
            }
        } catch (JacksonException e) {
            String place =
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
            throw Source.invalid("'%s' is not valid JSON%s. Repair it, or copy it again.".formatted(path, place));
        }
    }

    private static void forEachRow(Path file, String path, Consumer<Entry> action) throws IOException {
        try (ParquetFile parquet = ParquetFile.open(file, path)) {
            // Statistics are most of an episode's row, and are often wrong.
            List<Column> columns = parquet.columns().stream()
                    .filter(column -> !column.name().startsWith("stats"))
                    .toList();
            if (columns.isEmpty()) {
                throw Source.invalid("'%s' has only statistics. Write it again.".formatted(path));
            }
            RowType type = Widening.struct(columns);
            ParquetFile.Rows rows = parquet.rows(type.getFieldNames());
            for (InternalRow row = rows.next(); row != null; row = rows.next()) {
                action.accept(new Entry(path, ValueWriter.struct(row, type)));
            }
        }
    }
}
