package io.windrow.engine.streams.align;

import io.windrow.engine.filter.Filter;
import io.windrow.engine.streams.catalog.MessageField;
import io.windrow.engine.streams.messages.Struct;
import io.windrow.engine.value.Texts;
import java.util.List;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** A source's {@code where}. Its columns are the fields that hold one value. */
final class MessageFilter {
    private final Filter filter;
    private final List<DataField> fields;
    private final Filter.Test test;

    /** An {@link IllegalArgumentException} says what is wrong with the condition. */
    MessageFilter(String sql, List<MessageField> all) {
        RowType.Builder builder = RowType.builder();
        all.stream()
                .filter(field -> field.shape().isEmpty())
                .forEach(field -> builder.field(field.path(), typeOf(field)));
        RowType type = builder.build();
        this.filter = Filter.parse(sql, type);
        List<String> names = filter.columns().distinct().toList();
        this.fields = names.stream().map(type::getField).toList();
        this.test = filter.bind(names::indexOf);
    }

    private static DataType typeOf(MessageField field) {
        return switch (field.type()) {
            case "string" -> DataTypes.STRING();
            case "bool" -> DataTypes.BOOLEAN();
            case "float32" -> DataTypes.FLOAT();
            case "float64" -> DataTypes.DOUBLE();
            default -> DataTypes.BIGINT();
        };
    }

    boolean matches(Struct message) {
        GenericRow row = new GenericRow(fields.size());
        for (int i = 0; i < fields.size(); i++) {
            row.setField(i, cell(message.at(fields.get(i).name()), fields.get(i).type()));
        }
        return test.on(row) == Filter.Truth.TRUE;
    }

    /** JSON may have any type in a field, and a value of another type counts as null. */
    private static @Nullable Object cell(@Nullable Object value, DataType type) {
        return switch (type.getTypeRoot()) {
            case VARCHAR -> value instanceof String text ? Texts.stored(text) : null;
            case BOOLEAN -> value instanceof Boolean ? value : null;
            case FLOAT -> value instanceof Number number ? Float.valueOf(number.floatValue()) : null;
            case DOUBLE -> value instanceof Number number ? Double.valueOf(number.doubleValue()) : null;
            default -> value instanceof Number number ? Long.valueOf(number.longValue()) : null;
        };
    }

    @Override
    public String toString() {
        return filter.toString();
    }
}
