package io.windrow.engine.formats.source;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The files of one import, wherever they are. Paths are relative and use {@code /}; a source that
 * is a single file has just that file's name. Closing it deletes whatever it downloaded.
 */
public interface Source extends Closeable {
    /** The source as the user wrote it, for messages. */
    String name();

    /** Every file that is not {@linkplain #isHidden hidden}, in natural order: {@code part-2} before {@code part-10}. */
    List<SourceFile> files() throws IOException;

    boolean exists(String path) throws IOException;

    /**
     * A local file with this path's bytes, downloaded at the first call if need be. Its name may
     * differ. Safe from many threads.
     *
     * @throws WindrowException {@code INVALID_SOURCE} if it is missing, not allowed, or a Git LFS pointer
     */
    Path fetch(String path) throws IOException;

    /** Opens a file to read its first bytes. If {@link #canPeek} is false, this downloads all of it. */
    default InputStream peek(String path) throws IOException {
        return Files.newInputStream(fetch(path));
    }

    default boolean canPeek() {
        return isLocal();
    }

    /** Where a file will still be after the import: its real path, or its {@code s3://} URL. Empty for an upload or a download. */
    default Optional<String> lastingLocation(String path) throws IOException {
        return Optional.empty();
    }

    /** Frees the disk space of a fetched file. It can be fetched again. */
    default void release(String path) throws IOException {}

    /** Whether the files are on this machine, so that {@link #fetch} downloads nothing. */
    boolean isLocal();

    /** A leading dot hides a file or folder. The metadata of a zarr array is the exception, since it is data. */
    static boolean isHidden(String name) {
        return name.startsWith(".") && !name.equals(".zarray");
    }

    /** The error for something wrong with the request's {@code source} or its files. */
    static WindrowException invalid(String detail) {
        return WindrowException.field(ErrorCode.INVALID_SOURCE, "/source", detail);
    }

    /** Makes {@link #fetch} fail once it would have downloaded more than this. Files on the server never count. */
    default void limitDownloads(long bytes) {}

    /** How many more bytes may be downloaded. */
    default long downloadsLeft() {
        return Long.MAX_VALUE;
    }
}
