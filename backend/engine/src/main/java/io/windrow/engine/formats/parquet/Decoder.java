package io.windrow.engine.formats.parquet;

import io.windrow.engine.table.Column;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.parquet.io.api.Converter;

/**
 * How one Parquet field becomes a Paimon value.
 *
 * @param converter makes a converter that hands each value that is not null to the given consumer
 * @param repeated whether the field repeats outside any list, so that the converter gives the column's elements
 */
record Decoder(Column column, Function<Consumer<Object>, Converter> converter, boolean repeated) {
    Decoder(Column column, Function<Consumer<Object>, Converter> converter) {
        this(column, converter, false);
    }
}
