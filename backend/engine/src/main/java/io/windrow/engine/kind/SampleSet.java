package io.windrow.engine.kind;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.Effort;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.batch.RowStream;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Wording;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.LongToIntFunction;
import tools.jackson.databind.JsonNode;

/**
 * A version's samples: for any of them, what to read. It never changes, and any thread may use it. A kind implements
 * count, fields, read and keys. The other methods are optional, and {@link Kind#capabilities} lists those that it offers.
 */
public interface SampleSet {
    long count();

    /** Describes the columns that {@link #read} gives, in the same order. */
    List<OutputField> fields();

    /** Plans every column of these samples. The engine adds their index, and does the reading. */
    List<OutputColumn> read(long[] indices);

    /** The same, for a kind that computes its values and counts the work. The server reports it in {@code Server-Timing}. */
    default List<OutputColumn> read(long[] indices, Effort effort) {
        return read(indices);
    }

    /** Plans only the columns that tell a person which samples these are. */
    List<OutputColumn> keys(long[] indices);

    /** One row for each group, such as an episode: its key, and then the columns that {@link Group} names. */
    default Optional<BatchSource> groups() {
        return Optional.empty();
    }

    /** The source rows, where a sample is not simply one row. */
    default Optional<Rows> rows() {
        return Optional.empty();
    }

    /** How samples, groups and rows relate. The player, search, and the export of whole groups need it. */
    default Optional<RowIndex> rowIndex() {
        return Optional.empty();
    }

    default Optional<Lookup> lookup() {
        return Optional.empty();
    }

    /** Each sample's length. A run with a token budget needs it. */
    default Optional<LongToIntFunction> lengths() {
        return Optional.empty();
    }

    default Optional<PointInTime> pointInTime() {
        return Optional.empty();
    }

    default Optional<Transformation> transformation() {
        return Optional.empty();
    }

    /** All samples in order, without their index, if there is a faster way to them than {@link #read}. */
    default Optional<RowStream> scan() {
        return Optional.empty();
    }

    /** In a version that is split by time: each group once, starting with the rows before its split's range. */
    default SampleSet withContext() {
        return this;
    }

    /** The {@code fps}, {@code robot_type} and {@code features}, where they are not those of the first table. */
    default Optional<JsonNode> robot() {
        return Optional.empty();
    }

    /** Refuses a name from a request that is none of a version's columns. */
    static String requireColumn(String name, Collection<String> columns) {
        if (!columns.contains(name)) {
            throw WindrowException.field(
                    ErrorCode.INVALID_REQUEST,
                    "/columns",
                    "The version has no column '%s'. Choose from %s."
                            .formatted(Wording.brief(name), Wording.names(columns)));
        }
        return name;
    }
}
