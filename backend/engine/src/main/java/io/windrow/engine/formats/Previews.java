package io.windrow.engine.formats;

import io.windrow.engine.formats.contract.Format;
import io.windrow.engine.formats.contract.Notes;
import io.windrow.engine.formats.contract.Rows;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.convert.IntegersAsDoubles;
import io.windrow.engine.table.convert.Widening;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.ValueWriter;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.paimon.types.RowType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Makes the preview of any format, from the first rows that it gives. */
final class Previews {
    private static final int ROWS = 10;
    private static final int LONGEST_VALUE = 200;

    /** Ends the pass over the rows. */
    private static final class Enough extends RuntimeException {
        private static final long serialVersionUID = 1;

        Enough() {
            super(null, null, false, false);
        }
    }

    private Previews() {}

    /** Columns that the target table already has are shown with its types, since the import converts to those. */
    static ImportPreview of(Format format, Rows rows, Notes notes, List<Column> target) throws IOException {
        RowType type = Widening.struct(rows.columns());
        List<JsonNode> first = new ArrayList<>();
        try {
            rows.forEach(row -> {
                first.add(shortened(ValueWriter.struct(row, type)));
                if (first.size() == ROWS) {
                    throw new Enough();
                }
            });
        } catch (RuntimeException e) {
            if (ExceptionUtils.indexOfType(e, Enough.class) < 0) {
                throw e;
            }
        }
        Map<String, Column> stored = target.stream().collect(Collectors.toMap(Column::name, column -> column));
        List<ImportPreview.PreviewColumn> columns = rows.columns().stream()
                .map(column ->
                        stored.containsKey(column.name()) ? typeAfter(rows, stored.get(column.name()), column) : column)
                .map(column -> new ImportPreview.PreviewColumn(
                        column.name(),
                        Types.describe(column.type()).replace(Widening.ALWAYS_NULL.asSQLString(), "STRING")))
                .toList();
        return ImportPreview.of(format, columns, first, notes);
    }

    private static Column typeAfter(Rows rows, Column stored, Column given) {
        return rows.widensTable() ? IntegersAsDoubles.beside(stored, given) : stored;
    }

    private static JsonNode shortened(ObjectNode values) {
        for (Map.Entry<String, JsonNode> field : values.properties()) {
            JsonNode value = field.getValue();
            if (value.toString().length() > LONGEST_VALUE) {
                field.setValue(values.stringNode(Wording.brief(value.isString() ? value.asString() : value)));
            }
        }
        return values;
    }
}
