package io.windrow.engine.table;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.convert.RowAdapter;
import io.windrow.engine.table.schema.TableColumns;
import io.windrow.engine.table.storage.DurableFiles;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageSerializer;
import org.apache.paimon.table.sink.TableWriteImpl;

/** Writes some rows of a {@link TableWriter}'s commit, in another process. They stay unseen until it includes them. */
public final class PartWriter implements Closeable {
    private final TableName name;
    private final String prefix;
    private final UnaryOperator<InternalRow> adapter;
    private final TableWriteImpl<?> files;
    private long rows;

    /** What a process must know to write a part. The names of a part's files start as those of the whole write. */
    public record Share(String jobId, String filePrefix) {}

    /** A part that is written. Its {@code messages} are Paimon's commit messages, in Base64. */
    public record Part(String filePrefix, long rows, List<String> messages) {
        List<CommitMessage> commitMessages() throws IOException {
            CommitMessageSerializer serializer = new CommitMessageSerializer();
            List<CommitMessage> read = new ArrayList<>();
            for (String message : messages) {
                read.add(serializer.deserialize(
                        serializer.getVersion(), Base64.getDecoder().decode(message)));
            }
            return read;
        }
    }

    public PartWriter(Warehouse warehouse, TableName name, List<Column> columns, Share share) {
        FileStoreTable target = warehouse.tables().existingOrUnborn(name);
        if (target == null) {
            throw new WindrowException(
                    ErrorCode.CONFLICT,
                    "Table '%s' is gone, or this process does not see it. Name a warehouse that all machines share."
                            .formatted(name));
        }
        this.name = name;
        // A part may be written twice, and only one of the two is included.
        this.prefix = share.filePrefix() + UUID.randomUUID().toString().substring(0, 13) + "-";
        this.adapter = RowAdapter.between(columns, TableColumns.of(target.schema()), "table '%s'".formatted(name));
        this.files = DurableFiles.of(target.copy(TableWriter.writeOptions(target, prefix)))
                .newWrite(WriteTarget.commitUser(share.jobId()))
                .withIgnorePreviousFiles(true);
    }

    /** Adds a row. The caller may reuse it afterwards. */
    public void write(InternalRow row) {
        try {
            files.write(adapter.apply(row));
            rows++;
        } catch (Exception e) {
            throw failure(e);
        }
    }

    public Part finish() {
        try {
            List<String> messages = new ArrayList<>();
            for (CommitMessage message : files.prepareCommit()) {
                messages.add(Base64.getEncoder().encodeToString(new CommitMessageSerializer().serialize(message)));
            }
            return new Part(prefix, rows, messages);
        } catch (Exception e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            files.close();
        } catch (Exception e) {
            throw failure(e);
        }
    }

    private WindrowException failure(Exception cause) {
        return WindrowException.from(cause, "writing table '%s'".formatted(name));
    }
}
