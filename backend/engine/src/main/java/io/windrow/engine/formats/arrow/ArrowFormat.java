package io.windrow.engine.formats.arrow;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.files.FileFormat;
import io.windrow.engine.formats.files.FileRows;
import io.windrow.engine.formats.files.Listing;
import io.windrow.engine.formats.files.Survey;
import io.windrow.engine.formats.files.SurveyedFile;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.jspecify.annotations.Nullable;

/** Arrow IPC files and streams. One record batch is in memory at a time, outside the heap. */
public final class ArrowFormat extends FileFormat {
    private static final String FILE_MAGIC = "ARROW1";
    private static final String STREAM_MAGIC = "\u00ff".repeat(4);
    private static final long LARGEST_BATCH = 4L << 30;

    @Override
    public String name() {
        return "arrow";
    }

    @Override
    public Set<String> extensions() {
        return Set.of("arrow", "arrows", "feather", "ipc");
    }

    @Override
    public boolean startsWith(String head) {
        return head.startsWith(FILE_MAGIC) || head.startsWith(STREAM_MAGIC);
    }

    @Override
    public List<SurveyedFile> survey(List<SourceFile> files, Survey survey) throws IOException {
        return each(files, survey, file -> {
            try (Batches batches = new Batches(survey.source(), file, bytes -> {})) {
                batches.open();
                return new SurveyedFile(
                        file,
                        batches.columns(),
                        List.of(),
                        batches.metadata,
                        bytes -> new Batches(survey.source(), file, bytes));
            }
        });
    }

    private static final class Batches implements FileRows {
        private final String name;
        private final FileChannel channel;
        private final BufferAllocator memory = new RootAllocator(LARGEST_BATCH);
        private final ArrowReader reader;
        private final LongConsumer bytesRead;
        private @Nullable List<VectorDecoder> decoders;
        private Map<String, String> metadata = Map.of();
        private List<VectorDecoder.Values> values = List.of();
        private int rows;
        private int position;
        private long rowNumber;

        Batches(Source source, SourceFile file, LongConsumer bytesRead) throws IOException {
            this.name = file.path();
            this.bytesRead = bytesRead;
            String head = Listing.head(source, file);
            if (!head.startsWith(FILE_MAGIC) && !head.startsWith(STREAM_MAGIC)) {
                throw Source.invalid(
                        "'%s' is no Arrow IPC file or stream of version 0.15 or later. Write it again with pyarrow."
                                .formatted(name));
            }
            this.channel = FileChannel.open(source.fetch(name));
            this.reader = head.startsWith(FILE_MAGIC)
                    ? new ArrowFileReader(channel, memory, CommonsCompressionFactory.INSTANCE)
                    : new ArrowStreamReader(channel, memory, CommonsCompressionFactory.INSTANCE);
        }

        List<VectorDecoder> open() {
            try {
                if (decoders == null) {
                    VectorSchemaRoot root = reader.getVectorSchemaRoot();
                    metadata = root.getSchema().getCustomMetadata();
                    decoders = VectorDecoder.ofFields(root.getSchema().getFields(), reader);
                }
                return decoders;
            } catch (IOException | RuntimeException e) {
                throw explain(e);
            }
        }

        List<Column> columns() {
            return open().stream().map(VectorDecoder::column).toList();
        }

        @Override
        public @Nullable InternalRow next() {
            List<VectorDecoder> columns = open();
            try {
                while (position == rows) {
                    if (!reader.loadNextBatch()) {
                        return null;
                    }
                    bytesRead.accept(channel.position());
                    VectorSchemaRoot root = reader.getVectorSchemaRoot();
                    values = IntStream.range(0, columns.size())
                            .mapToObj(i -> columns.get(i).bind(root.getVector(i)))
                            .toList();
                    rows = root.getRowCount();
                    position = 0;
                }
                GenericRow row = new GenericRow(values.size());
                for (int i = 0; i < values.size(); i++) {
                    row.setField(i, values.get(i).at(position));
                }
                position++;
                rowNumber++;
                return row;
            } catch (IOException | RuntimeException e) {
                throw explain(e);
            }
        }

        private WindrowException explain(Exception failure) {
            if (failure instanceof WindrowException known) {
                return known;
            }
            if (failure instanceof VectorDecoder.Unreadable) {
                return Source.invalid("In row %d of '%s', %s".formatted(rowNumber, name, failure.getMessage()));
            }
            return new WindrowException(
                    ErrorCode.INVALID_SOURCE,
                    failure instanceof OutOfMemoryException
                            ? "'%s' has a record batch of more than %d GiB. Write it again in smaller ones."
                                    .formatted(name, LARGEST_BATCH >> 30)
                            : "'%s' is damaged near row %d (%s). Copy or write the file again."
                                    .formatted(name, rowNumber, Wording.brief(failure.getMessage())),
                    failure);
        }

        @Override
        public void close() throws IOException {
            try (channel) {
                reader.close();
                // A read that failed half-way leaves buffers behind, of which closing would complain.
                if (memory.getAllocatedMemory() == 0) {
                    memory.close();
                }
            }
        }
    }
}
