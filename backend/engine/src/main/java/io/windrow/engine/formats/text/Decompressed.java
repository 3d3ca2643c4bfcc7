package io.windrow.engine.formats.text;

import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.files.Listing;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** The bytes of a file, unpacked if it is compressed with gzip or Zstandard. */
final class Decompressed {
    private static final int BUFFER_BYTES = 1 << 16;

    /** The first bytes of a Zstandard frame, and of the skippable frame that pzstd starts with. */
    private static final List<String> ZSTANDARD_MAGICS = List.of("(\u00b5/\u00fd", "P*M\u0018");
    /** The largest window, 2 GiB, which {@code zstd --long=31} uses. Only a file that asks for it takes that memory. */
    private static final int ZSTANDARD_WINDOW_BITS = 31;

    private Decompressed() {}

    /** Reports to {@code bytesRead} how much of the file as it is stored has been read. */
    static InputStream open(Source source, SourceFile file, LongConsumer bytesRead) throws IOException {
        String head = Listing.head(source, file);
        boolean isGzipped = head.startsWith("\u001f\u008b");
        InputStream counted = new FilterInputStream(Files.newInputStream(source.fetch(file.path()))) {
            private long count;

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                // The last byte is read on its own. Otherwise zstd-jni does not notice that a file is cut off inside a
                // frame that began in the last buffer.
                long beforeLast = file.bytes() - 1 - count;
                int read = super.read(into, offset, beforeLast > 0 ? (int) Math.min(length, beforeLast) : length);
                count += Math.max(0, read);
                bytesRead.accept(count);
                return read;
            }
        };
        if (!isGzipped && ZSTANDARD_MAGICS.stream().noneMatch(head::startsWith)) {
            return new BufferedInputStream(counted, BUFFER_BYTES);
        }
        try {
            InputStream plain = isGzipped
                    ? new GZIPInputStream(counted, BUFFER_BYTES)
                    : new ZstdInputStreamNoFinalizer(counted).setLongMax(ZSTANDARD_WINDOW_BITS);
            return new FilterInputStream(plain) {
                @Override
                public int read(byte[] into, int offset, int length) throws IOException {
                    try {
                        return super.read(into, offset, length);
                    } catch (EOFException | ZipException | ZstdIOException e) {
                        throw damaged(file, e);
                    }
                }
            };
        } catch (EOFException | ZipException e) {
            counted.close();
            throw damaged(file, e);
        }
    }

    private static WindrowException damaged(SourceFile file, IOException failure) {
        return new WindrowException(
                ErrorCode.INVALID_SOURCE,
                "'%s' is a compressed file that is damaged or cut short. Copy it again.".formatted(file.path()),
                failure);
    }
}
