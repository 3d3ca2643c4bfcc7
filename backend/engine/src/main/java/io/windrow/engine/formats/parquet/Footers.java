package io.windrow.engine.formats.parquet;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/** Reads a Parquet file's footer, or says why there is none. */
final class Footers {
    static final String MAGIC = "PAR1";
    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final int SHORTEST_FILE = 12;

    private Footers() {}

    static ParquetMetadata read(Path file, String name) throws IOException {
        checkMarkers(file, name);
        LocalInputFile input = new LocalInputFile(file);
        ParquetReadOptions options =
                ParquetReadOptions.builder(new PlainParquetConfiguration()).build();
        try (SeekableInputStream in = input.newStream()) {
            return ParquetFileReader.readFooter(input, options, in);
        } catch (IOException | RuntimeException e) {
            throw invalid(name, "has a damaged footer. Copy or write the file again.", e);
        }
    }

    private static void checkMarkers(Path file, String name) throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            String first = marker(in, 0);
            if (first.equals(ENCRYPTED_MAGIC)) {
                throw invalid(name, "is encrypted. Import a decrypted copy.", null);
            }
            if (in.length() > 0 && !first.equals(MAGIC)) {
                throw invalid(name, "is not a Parquet file: it does not start with PAR1. Convert or remove it.", null);
            }
            if (in.length() < SHORTEST_FILE
                    || !marker(in, in.length() - MAGIC.length()).equals(MAGIC)) {
                throw invalid(
                        name,
                        "has no Parquet footer: it was not finalised, or was cut short. Let its writer close it (in"
                                + " LeRobot, call finalize()), or copy it again.",
                        null);
            }
        }
    }

    private static String marker(RandomAccessFile in, long position) throws IOException {
        byte[] bytes = new byte[(int) Math.min(MAGIC.length(), in.length())];
        in.seek(position);
        in.readFully(bytes);
        return new String(bytes, StandardCharsets.US_ASCII);
    }

    private static WindrowException invalid(String name, String problem, @Nullable Throwable cause) {
        return new WindrowException(ErrorCode.INVALID_SOURCE, "'%s' %s".formatted(name, problem), cause);
    }
}
