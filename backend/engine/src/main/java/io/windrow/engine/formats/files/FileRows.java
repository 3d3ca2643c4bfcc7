package io.windrow.engine.formats.files;

import java.io.Closeable;
import java.io.IOException;
import java.util.function.UnaryOperator;
import org.apache.paimon.data.InternalRow;
import org.jspecify.annotations.Nullable;

/** One pass over a file's rows. */
public interface FileRows extends Closeable {
    /** Gives a new row that the caller may keep, or null after the last one. */
    @Nullable
    InternalRow next() throws IOException;

    /** These rows, each passed through a function. */
    default FileRows map(UnaryOperator<InternalRow> change) {
        return of(
                () -> {
                    InternalRow row = next();
                    return row == null ? null : change.apply(row);
                },
                this);
    }

    /** Gives rows until it gives null. */
    interface Next {
        @Nullable
        InternalRow get() throws IOException;
    }

    static FileRows of(Next next, Closeable resource) {
        return new FileRows() {
            @Override
            public @Nullable InternalRow next() throws IOException {
                return next.get();
            }

            @Override
            public void close() throws IOException {
                resource.close();
            }
        };
    }
}
