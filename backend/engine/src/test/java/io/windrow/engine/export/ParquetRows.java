package io.windrow.engine.export;

import static io.windrow.engine.table.OtherEngine.row;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;

/** A file as parquet-java's own reader sees it. It knows only plain values and lists. */
record ParquetRows(MessageType schema, Map<String, String> metadata, List<String> codecs, List<Group> rows) {
    static ParquetRows read(Path file) throws IOException {
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
            MessageType schema = reader.getFileMetaData().getSchema();
            List<Group> rows = new ArrayList<>();
            for (PageReadStore pages; (pages = reader.readNextRowGroup()) != null; ) {
                var records = new ColumnIOFactory()
                        .getColumnIO(schema)
                        .getRecordReader(pages, new GroupRecordConverter(schema));
                Stream.generate(records::read).limit(pages.getRowCount()).forEach(rows::add);
            }
            List<String> codecs = reader.getRowGroups().stream()
                    .flatMap(group -> group.getColumns().stream())
                    .map(chunk -> chunk.getCodec().name().toLowerCase(Locale.ROOT))
                    .toList();
            return new ParquetRows(schema, reader.getFileMetaData().getKeyValueMetaData(), codecs, rows);
        }
    }

    /** A column's values, row after row, as text that a test can spell out. */
    String text(String column) {
        return rows.stream()
                .map(row -> text(row, schema.getFieldIndex(column)))
                .toList()
                .toString();
    }

    private static String text(Group row, int field) {
        if (row.getFieldRepetitionCount(field) == 0) {
            return "null";
        }
        if (row.getType().getType(field).isPrimitive()) {
            return row.getValueToString(field, 0);
        }
        Group list = row.getGroup(field, 0);
        return IntStream.range(0, list.getFieldRepetitionCount(0))
                .mapToObj(i -> text(list.getGroup(0, i), 0))
                .toList()
                .toString();
    }
}
