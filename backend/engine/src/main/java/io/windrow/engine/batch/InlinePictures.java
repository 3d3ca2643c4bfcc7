package io.windrow.engine.batch;

import io.windrow.engine.media.FrameRef;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.table.Blobs;
import java.io.IOException;
import java.io.Reader;
import java.util.function.Supplier;
import org.apache.paimon.data.DataGetters;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/**
 * Image files that are values of a column and not blobs: plain bytes, or a struct of {@code bytes} and {@code path}, as
 * Hugging Face writes them. The path is never opened.
 */
public final class InlinePictures {
    private static final String BYTES = "bytes";

    private InlinePictures() {}

    public static boolean fit(DataType type) {
        DataType file = type instanceof RowType struct && struct.containsField(BYTES)
                ? struct.getField(BYTES).type()
                : type;
        return file.isAnyOf(DataTypeRoot.BINARY, DataTypeRoot.VARBINARY);
    }

    /** The file in a row's first field, or null. */
    public static byte @Nullable [] fileIn(DataGetters row, DataType type) {
        if (row.isNullAt(0) || !(type instanceof RowType struct)) {
            return row.isNullAt(0) ? null : row.getBinary(0);
        }
        InternalRow members = row.getRow(0, struct.getFieldCount());
        int position = struct.getFieldIndex(BYTES);
        return members.isNullAt(position) ? null : members.getBinary(position);
    }

    /** The picture in a row's first field, whether that is a blob or a file's bytes. Null if there is none. */
    public static @Nullable FrameRef pictureIn(DataGetters row, DataType type, Blobs blobs) {
        if (type.is(DataTypeRoot.BLOB)) {
            return row.isNullAt(0) ? null : blobs.frame(row.getBlob(0));
        }
        byte[] file = fileIn(row, type);
        return file == null ? null : FrameRef.still(MediaSource.of(file));
    }

    /** A file that is fetched only to be decoded, since thousands of frames are planned ahead of a run. */
    record Source(String key, String name, long length, Supplier<byte[]> file) implements MediaSource {
        @Override
        public Reader open() throws IOException {
            return MediaSource.of(file.get()).open();
        }
    }
}
