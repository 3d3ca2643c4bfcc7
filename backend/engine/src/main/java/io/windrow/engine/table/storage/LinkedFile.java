package io.windrow.engine.table.storage;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Map;
import org.apache.paimon.fs.SeekableInputStream;
import org.apache.paimon.fs.local.LocalFileIO;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;

/**
 * One state of a file that is outside every table.
 *
 * @param location a path on the server, or an {@code s3://} URL
 * @param stamp what changes with its bytes: an object's ETag, or a file's time of modification
 */
public record LinkedFile(String location, long bytes, String stamp) {
    private static final String S3 = "s3://";

    /** The file as it is now. {@code options} are Paimon's, such as {@code s3.endpoint}. */
    public static LinkedFile at(String location, Map<String, String> options) throws IOException {
        if (location.startsWith(S3)) {
            S3Key object = object(location, options);
            HeadObjectResponse head = object.call(s3 ->
                    s3.headObject(request -> request.bucket(object.bucket()).key(object.key())));
            return new LinkedFile(location, head.contentLength(), head.eTag());
        }
        BasicFileAttributes file = Files.readAttributes(Path.of(location), BasicFileAttributes.class);
        return new LinkedFile(location, file.size(), file.lastModifiedTime().toString());
    }

    private static S3Key object(String location, Map<String, String> options) {
        String[] parts = location.substring(S3.length()).split("/", 2);
        return new S3Key(S3Settings.of(options).client(), parts[0], parts[1]);
    }

    public boolean isLocal() {
        return !location.startsWith(S3);
    }

    /** Fails with {@code SOURCE_CHANGED} unless a local file is still in this state. It does not ask S3. */
    public void verify() {
        try {
            if (isLocal() && !equals(at(location, Map.of()))) {
                throw changed("has changed");
            }
        } catch (NoSuchFileException e) {
            throw changed("is gone");
        } catch (IOException e) {
            throw WindrowException.from(e, "looking at '%s'".formatted(location));
        }
    }

    /** Each read of the stream gives bytes of this state, or fails with {@code SOURCE_CHANGED}. */
    public SeekableInputStream open(Map<String, String> options) throws IOException {
        verify();
        SeekableInputStream file = isLocal()
                ? new LocalFileIO.LocalSeekableInputStream(new File(location))
                : new S3Input(object(location, options), stamp);
        return new BlockInput() {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                try {
                    int count = file.read(into, offset, length);
                    verify();
                    return count;
                } catch (FileNotFoundException e) {
                    throw changed("is gone");
                } catch (StoreFailure e) {
                    // A link reads only within the size that it recorded, so a range past the end means a change too.
                    if (e.status == S3Files.PRECONDITION_FAILED || e.status == S3Input.RANGE_NOT_SATISFIABLE) {
                        throw changed("has changed");
                    }
                    throw e;
                }
            }

            @Override
            public void seek(long position) throws IOException {
                file.seek(position);
            }

            @Override
            public long getPos() throws IOException {
                return file.getPos();
            }

            @Override
            public void close() throws IOException {
                file.close();
            }
        };
    }

    private WindrowException changed(String how) {
        return new WindrowException(
                ErrorCode.SOURCE_CHANGED,
                "The linked video '%s' %s since it was imported. Put it back as it was (%d bytes, %s %s), or import the recording again."
                        .formatted(location, how, bytes, isLocal() ? "modified" : "ETag", stamp));
    }
}
