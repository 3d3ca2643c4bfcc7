package io.windrow.engine.formats.files;

import io.windrow.engine.formats.contract.Notes;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.job.Progress;
import io.windrow.engine.value.Wording;
import java.util.Collection;
import java.util.Map;
import org.apache.paimon.types.DataType;

/**
 * What a {@link FileFormat} needs while it inspects files to find their columns.
 *
 * @param whole whether to read text to its end, or only its start
 * @param types the types that the request or an existing table sets, by column
 */
public record Survey(
        Source source, Options options, Map<String, DataType> types, boolean whole, Progress progress, Notes notes) {
    /** Of all files together. */
    private static final long SAMPLED_CHARACTERS = 8 << 20;

    private static final long LEAST_CHARACTERS_PER_FILE = 64 << 10;

    /** A survey for reading a file's first row while the format is being detected. Its warnings go nowhere. */
    public static Survey glance(Source source) {
        return new Survey(source, new Options(Map.of()), Map.of(), true, Progress.NONE, new Notes());
    }

    public long charactersPerFile(int files) {
        return whole ? Long.MAX_VALUE : Math.max(LEAST_CHARACTERS_PER_FILE, SAMPLED_CHARACTERS / files);
    }

    public void warn(String code, String detail) {
        notes.warn(code, detail);
    }

    public Map<String, String> detected() {
        return notes.detected();
    }

    /**
     * Whether a column may become {@code DOUBLE} to hold decimals. It may unless {@code options.types} sets its type.
     */
    public boolean mayWiden(String column) {
        return !options.types().containsKey(column);
    }

    public Survey withTypes(Map<String, DataType> others) {
        return new Survey(source, options, others, whole, progress, notes);
    }

    /** Refuses a type that the user set for a column that no file has. */
    public void requireTypedColumns(Collection<String> columns) {
        for (String name : options.types().keySet()) {
            if (!columns.contains(name)) {
                throw Options.invalid(
                        "types",
                        "names '%s', which the source lacks. Choose from %s."
                                .formatted(Wording.brief(name), Wording.names(columns)));
            }
        }
    }
}
