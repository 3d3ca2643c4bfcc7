package io.windrow.engine.formats;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes Parquet files with parquet-java, from the fields of a schema as text. */
public final class ParquetFixtures {
    private ParquetFixtures() {}

    /** One column, {@code id}. */
    public static Path ids(Path file, long... ids) {
        return write(
                file,
                "required int64 id;",
                UnaryOperator.identity(),
                LongStream.of(ids)
                        .<Consumer<Group>>mapToObj(id -> row -> row.add("id", id))
                        .toList());
    }

    public static Path oneRow(Path file, String fields, Consumer<Group> row) {
        return write(file, fields, UnaryOperator.identity(), List.of(row));
    }

    public static Path write(
            Path file,
            String fields,
            UnaryOperator<ExampleParquetWriter.Builder> settings,
            List<Consumer<Group>> rows) {
        MessageType schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
        try {
            Files.createDirectories(file.getParent());
            try (ParquetWriter<Group> writer = settings.apply(ExampleParquetWriter.builder(new LocalOutputFile(file))
                            .withType(schema))
                    .build()) {
                for (Consumer<Group> fill : rows) {
                    Group row = new SimpleGroup(schema);
                    fill.accept(row);
                    writer.write(row);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file;
    }
}
