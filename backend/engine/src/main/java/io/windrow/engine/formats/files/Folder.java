package io.windrow.engine.formats.files;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.convert.IntegersAsDoubles;
import io.windrow.engine.table.convert.RowAdapter;
import io.windrow.engine.table.convert.Widening;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.JoinedRow;
import org.jspecify.annotations.Nullable;

/**
 * A folder's data files, adapted so that all have the same columns: those of any file, and those that folder names
 * give.
 */
record Folder(List<Column> columns, List<SurveyedFile> files) {
    static Folder of(List<SurveyedFile> surveyed, FolderKeys folderKeys) {
        FolderKeys keys = folderKeys.beside(surveyed);
        List<SurveyedFile> keyed =
                surveyed.stream().map(file -> withKeys(file, keys)).toList();
        List<Column> columns = merged(keyed);
        return new Folder(
                columns, keyed.stream().map(file -> fitted(file, columns)).toList());
    }

    private static SurveyedFile fitted(SurveyedFile file, List<Column> columns) {
        String target = "the files beside '%s'".formatted(file.file().path());
        return file.map(columns, RowAdapter.between(file.columns(), columns, target));
    }

    private static SurveyedFile withKeys(SurveyedFile file, FolderKeys all) {
        List<FolderKeys.Key> keys = all.of(file.file()).stream()
                .filter(key -> file.positionOf(key.column().name()) < 0)
                .toList();
        InternalRow values =
                GenericRow.of(keys.stream().map(FolderKeys.Key::value).toArray());
        return keys.isEmpty()
                ? file
                : file.map(
                        Stream.concat(file.columns().stream(), keys.stream().map(FolderKeys.Key::column))
                                .toList(),
                        row -> new JoinedRow(row, values));
    }

    private static List<Column> merged(List<SurveyedFile> files) {
        Map<String, Column> merged = new LinkedHashMap<>();
        Map<String, String> firstFiles = new HashMap<>();
        for (SurveyedFile file : files) {
            for (Column column : file.columns()) {
                Column known = merged.getOrDefault(column.name(), column);
                Column common = common(known, column);
                if (common == null) {
                    throw new WindrowException(
                            ErrorCode.SCHEMA_MISMATCH,
                            ("Column '%s' is %s in '%s' and %s in '%s', and no type holds both without loss. Give it one type, or"
                                            + " import the files into separate tables.")
                                    .formatted(
                                            known.name(),
                                            known.type().asSQLString(),
                                            firstFiles.get(column.name()),
                                            column.type().asSQLString(),
                                            file.file().path()));
                }
                if (!common.equals(merged.put(column.name(), common))) {
                    firstFiles.put(column.name(), file.file().path());
                }
            }
        }
        return List.copyOf(merged.values());
    }

    private static @Nullable Column common(Column left, Column right) {
        Column lossless = Widening.common(left, right);
        return lossless != null
                ? lossless
                : Widening.common(IntegersAsDoubles.beside(left, right), IntegersAsDoubles.beside(right, left));
    }
}
