package io.windrow.engine.table.write;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Digest;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;

/** The data files of one attempt at an import. Their names tell the job and the attempt, so leftovers can be found. */
public record AttemptFiles(String prefix) {

    public static AttemptFiles of(String jobId, String attempt) {
        return new AttemptFiles(prefixOfJob(jobId) + attempt + "-");
    }

    /** Tells whether a file's name is of any attempt of some jobs. */
    public static Predicate<String> writtenByAny(Collection<String> jobIds) {
        Set<String> prefixes = jobIds.stream().map(AttemptFiles::prefixOfJob).collect(Collectors.toSet());
        int length = prefixOfJob("").length();
        return name -> name.length() > length && prefixes.contains(name.substring(0, length));
    }

    private static String prefixOfJob(String jobId) {
        return "data-" + Digest.of(jobId).substring(0, 12) + "-";
    }

    /** Fails if a reclaim took this attempt for dead and removed its files, as it may after the server has stalled. */
    public void requirePresent(FileStoreTable table, List<CommitMessage> written) throws IOException {
        for (CommitMessage message : written) {
            var paths = table.store().pathFactory().createDataFilePathFactory(message.partition(), message.bucket());
            for (DataFileMeta file :
                    ((CommitMessageImpl) message).newFilesIncrement().newFiles()) {
                if (!table.fileIO().exists(paths.toPath(file))) {
                    throw new WindrowException(
                            ErrorCode.CONFLICT,
                            "The new file %s was removed before the import could commit. Import again."
                                    .formatted(file.fileName()));
                }
            }
        }
    }

    public void delete(FileStoreTable table) throws IOException {
        deleteAllBut(table, List.of());
    }

    public void deleteAllBut(FileStoreTable table, List<CommitMessage> written) throws IOException {
        Set<String> kept = written.stream()
                .flatMap(message -> ((CommitMessageImpl) message).newFilesIncrement().newFiles().stream())
                .flatMap(file -> Stream.concat(Stream.of(file.fileName()), file.extraFiles().stream()))
                .collect(Collectors.toSet());
        if (!table.fileIO().exists(table.location())) {
            return;
        }
        for (FileStatus file : table.fileIO().listFiles(table.location(), true)) {
            String name = file.getPath().getName();
            if (name.startsWith(prefix) && !kept.contains(name)) {
                table.fileIO().deleteQuietly(file.getPath());
            }
        }
    }
}
