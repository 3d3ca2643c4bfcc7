package io.windrow.engine.temporal;

import static io.windrow.engine.table.OtherEngine.row;

import io.windrow.engine.batch.JsonRows;
import io.windrow.engine.table.OtherEngine;
import io.windrow.engine.version.Manifest;
import io.windrow.engine.version.VersionTestBase;
import java.math.BigDecimal;
import java.util.List;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.BeforeEach;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Three customers, two of whom have ordered. Times are days of January 1970. */
abstract class ShopTestBase extends VersionTestBase {
    protected static final String ORDERS = "`rows`: {`path`: [`~buyer`]}";

    @BeforeEach
    void createShop() throws Exception {
        other.create(
                "shop.customers",
                OtherEngine.withRowIds()
                        .column("id", DataTypes.INT())
                        .column("country", DataTypes.STRING())
                        .column("joined", DataTypes.DATE())
                        .column("big", DataTypes.BIGINT()),
                List.of(
                        row(2, "fr", 0, Long.MAX_VALUE),
                        row(1, "de", 0, 1L),
                        row(3, null, 8, 2L),
                        row(null, "it", 0, 3L)));
        other.create(
                "shop.orders",
                OtherEngine.withRowIds()
                        .column("id", DataTypes.BIGINT())
                        .column("customer", DataTypes.BIGINT())
                        .column("day", DataTypes.DATE())
                        .column("price", DataTypes.DECIMAL(6, 2))
                        .column("note", DataTypes.STRING()),
                List.of(
                        order(1, 1L, 1, "0.10", "red hat"),
                        order(2, 1L, 2, "0.20", "red cap"),
                        order(3, 2L, 3, "3.00", "red hat"),
                        order(4, 1L, 7, "9.00", "zip"),
                        order(5, 9L, 9, "1.00", null),
                        order(6, null, 9, "1.00", null),
                        order(7, 1L, null, "1.00", null)));
    }

    private static GenericRow order(long id, Long customer, Integer day, String price, String note) {
        return row(id, customer, day, Decimal.fromBigDecimal(new BigDecimal(price), 6, 2), note);
    }

    /** The fields replace those of a spec with an anchor on the sixth. */
    protected static JsonNode shop(String fields) {
        return ((ObjectNode) json("""
                {`tables`: {`customers`: {`table`: `shop.customers`, `primary_key`: `id`}, `orders`: {`table`: `shop.orders`, `primary_key`: `id`, `time`: `day`}},
                 `links`: {`buyer`: {`from`: `orders`, `column`: `customer`, `to`: `customers`}},
                 `entity`: {`table`: `customers`, `available_from`: `joined`}, `anchors`: {`times`: [`1970-01-06`]}}""")).setAll((ObjectNode) json("{" + fields + "}"));
    }

    protected Manifest temporal(String fields) {
        return pin("temporal", shop(fields));
    }

    protected List<String> values(Manifest version, String pointer) {
        return JsonRows.of(everySample(version), engine.columns()).stream()
                .map(sample -> sample.at(pointer).toString().replace("\"", ""))
                .toList();
    }
}
