package io.windrow.engine.table.storage;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.function.Function;
import org.apache.paimon.fs.Path;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** An object or a folder in a bucket. A failed call on it throws the exception that a file system would. */
record S3Key(S3Client client, String bucket, String key) {
    static S3Key of(S3Client client, Path path) {
        return new S3Key(
                client, path.toUri().getAuthority(), path.toUri().getPath().replaceFirst("^/", ""));
    }

    S3Key other(String otherKey) {
        return new S3Key(client, bucket, otherKey);
    }

    /** What the keys in this folder start with. */
    String prefix() {
        return key.isEmpty() ? "" : key + "/";
    }

    Path path() {
        return new Path(toString());
    }

    <T> T call(Function<S3Client, T> request) throws IOException {
        try {
            return request.apply(client);
        } catch (S3Exception e) {
            String code =
                    e.awsErrorDetails() == null ? null : e.awsErrorDetails().errorCode();
            if (e.statusCode() == 404 && !"NoSuchBucket".equals(code)) {
                throw new FileNotFoundException(toString());
            }
            throw new StoreFailure(
                    e.statusCode(),
                    "S3 answered %d %s for %s"
                            .formatted(e.statusCode(), Objects.toString(code, "with no reason"), this));
        } catch (SdkException | UncheckedIOException e) {
            // The SDK's exception is not attached, because users are shown the innermost cause.
            throw new StoreFailure(
                    StoreFailure.NO_ANSWER, "S3 gave no answer for %s (%s)".formatted(this, e.getMessage()));
        }
    }

    @Override
    public String toString() {
        return "s3://" + bucket + "/" + key;
    }
}
