package io.windrow.engine.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.ParquetFixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.paimon.data.InternalRow;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ParquetFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = {"UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD", "LZ4_RAW"})
    void chosenColumnsAreReadAcrossPagesAndRowGroups(CompressionCodecName codec) throws IOException {
        for (WriterVersion version : WriterVersion.values()) {
            assertThat(read(write(codec, version, 1000)))
                    .isEqualTo(IntStream.range(0, 1000)
                            .mapToObj(i -> (i % 7 == 0 ? null : "t" + i % 5) + " " + i)
                            .toList());
        }
    }

    @Test
    void aChangedByteAnywhereGivesRowsOrAnErrorThatNamesTheFile() throws IOException {
        byte[] whole = Files.readAllBytes(write(CompressionCodecName.SNAPPY, WriterVersion.PARQUET_1_0, 20));
        int refused = 0;
        for (int position = 0; position < whole.length; position++) {
            byte[] damaged = whole.clone();
            damaged[position] ^= 0x55;
            try {
                read(Files.write(folder.resolve("damaged"), damaged));
            } catch (WindrowException e) {
                assertThat(e.code()).isEqualTo(ErrorCode.INVALID_SOURCE);
                assertThat(e).hasMessageContaining("'the file'");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(whole.length / 4);
    }

    private Path write(CompressionCodecName codec, WriterVersion version, int rows) {
        return ParquetFixtures.write(
                folder.resolve(version + ".parquet"),
                "required int32 id; required double unread; optional binary text (STRING);",
                writer -> writer.withCompressionCodec(codec)
                        .withWriterVersion(version)
                        .withPageRowCountLimit(100)
                        .withRowGroupRowCountLimit(300),
                IntStream.range(0, rows)
                        .<Consumer<Group>>mapToObj(i -> row -> {
                            row.append("id", i).add("unread", 0.5);
                            if (i % 7 != 0) {
                                row.add("text", "t" + i % 5);
                            }
                        })
                        .toList());
    }

    private static List<String> read(Path path) throws IOException {
        List<InternalRow> kept = new ArrayList<>();
        try (ParquetFile file = ParquetFile.open(path, "the file")) {
            ParquetFile.Rows rows = file.rows(List.of("text", "id"));
            for (InternalRow row = rows.next(); row != null; row = rows.next()) {
                kept.add(row);
            }
        }
        return kept.stream()
                .map(row -> row.getString(0) + " " + (row.isNullAt(1) ? null : row.getInt(1)))
                .toList();
    }
}
