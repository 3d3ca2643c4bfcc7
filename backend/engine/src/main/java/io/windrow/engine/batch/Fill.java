package io.windrow.engine.batch;

import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.ValueReader;
import io.windrow.engine.value.ValueWriter;
import java.util.Collections;
import java.util.List;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataType;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * A constant that is served in place of a stored value: for a null, as padding, or as a label.
 *
 * @param json the value in one canonical spelling
 * @param value a Paimon value of the column's type; for a camera, the value of every pixel of the frame
 */
public record Fill(JsonNode json, @Nullable Object value) {
    /**
     * Reads a fill for a column.
     *
     * @throws IllegalArgumentException with a phrase that says what the column takes
     */
    public static Fill parse(JsonNode json, Column column) {
        if (column.isCamera()) {
            if (!json.isNumber()
                    || !json.canConvertToExactIntegral()
                    || json.doubleValue() < 0
                    || json.doubleValue() > 255) {
                throw new IllegalArgumentException("a whole number from 0 to 255");
            }
            return new Fill(JsonNodeFactory.instance.numberNode(json.asInt()), json.asInt());
        }
        List<Integer> dimensions = column.dimensions();
        boolean spread = !json.isArray() && !json.isNull() && !dimensions.contains(Column.RAGGED);
        JsonNode whole = spread ? spread(json, dimensions) : json;
        if (!fits(whole, dimensions)) {
            throw new IllegalArgumentException(
                    "a list of shape " + dimensions.toString().replace("-1", "any"));
        }
        Object value = ValueReader.fromJson(whole, column.type());
        if (!Types.isFloating(column.leafType()) && !Types.isInteger(column.leafType())) {
            return new Fill(json, value);
        }
        DataType spelt = spread ? column.leafType() : column.type();
        GenericRow holder = GenericRow.of(new Object[] {ValueReader.fromJson(json, spelt)});
        return new Fill(ValueWriter.toJson(holder, 0, spelt), value);
    }

    private static JsonNode spread(JsonNode scalar, List<Integer> dimensions) {
        if (dimensions.isEmpty()) {
            return scalar;
        }
        JsonNode inner = spread(scalar, dimensions.subList(1, dimensions.size()));
        return JsonNodeFactory.instance.arrayNode().addAll(Collections.nCopies(dimensions.get(0), inner));
    }

    private static boolean fits(JsonNode json, List<Integer> dimensions) {
        if (dimensions.isEmpty() || json.isNull()) {
            return true;
        }
        return json.isArray()
                && (dimensions.get(0) == Column.RAGGED || dimensions.get(0) == json.size())
                && json.valueStream().allMatch(each -> fits(each, dimensions.subList(1, dimensions.size())));
    }
}
