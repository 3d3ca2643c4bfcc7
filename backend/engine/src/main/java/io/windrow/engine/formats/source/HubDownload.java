package io.windrow.engine.formats.source;

import io.windrow.engine.error.WindrowException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.http.HttpResponse;
import org.apache.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Downloads one file from the Hub. It resumes after a broken connection, and checks the listed size and checksum. */
final class HubDownload {
    private static final int BUFFER_BYTES = 1 << 16;

    private final HubClient client;
    private final SourceFile file;
    private final @Nullable String sha256;
    private final MessageDigest digest = DigestUtils.getSha256Digest();
    private long received;

    HubDownload(HubClient client, SourceFile file, @Nullable String sha256) {
        this.client = client;
        this.file = file;
        this.sha256 = sha256;
    }

    void run(URI uri, Path target) throws IOException {
        try (FileChannel out = FileChannel.open(
                target, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING)) {
            var unused = client.get(
                    uri,
                    "file '%s'".formatted(file.path()),
                    () -> received < file.bytes() ? received : 0,
                    answer -> receive(answer, out));
        }
    }

    private long receive(HttpResponse answer, FileChannel out) throws IOException {
        if (answer.getStatusLine().getStatusCode() != HttpStatus.SC_PARTIAL_CONTENT) {
            startAgain();
        } else if (!HubClient.header(answer, "Content-Range").startsWith("bytes " + received + "-")) {
            startAgain();
            throw new IOException("it sent another part than the one asked for");
        }
        InputStream in = answer.getEntity().getContent();
        byte[] buffer = new byte[BUFFER_BYTES];
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            client.progress().checkCancelled();
            if (received + count > file.bytes()) {
                startAgain();
                throw new IOException("it sent more than the %d bytes that it lists".formatted(file.bytes()));
            }
            store(out, ByteBuffer.wrap(buffer, 0, count));
            digest.update(buffer, 0, count);
        }
        if (received < file.bytes()) {
            throw new IOException("it sent %d of %d bytes".formatted(received, file.bytes()));
        }
        if (sha256 != null && !sha256.equalsIgnoreCase(HexFormat.of().formatHex(digest.digest()))) {
            startAgain();
            throw new IOException("the bytes do not have the checksum that it lists");
        }
        return received;
    }

    private void store(FileChannel out, ByteBuffer bytes) {
        try {
            while (bytes.hasRemaining()) {
                received += out.write(bytes, received);
            }
        } catch (IOException e) {
            // A fault of the local disk is no reason to retry, so it must not be an IOException.
            throw WindrowException.from(e, "downloading '%s'".formatted(file.path()));
        }
    }

    private void startAgain() {
        received = 0;
        digest.reset();
    }
}
