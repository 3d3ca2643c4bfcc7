package io.windrow.engine.browse;

import static io.windrow.engine.table.OtherEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.table.OtherEngine;
import io.windrow.engine.table.SnapshotChoice;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.version.VersionTestBase;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;

class LinkGuessesTest extends VersionTestBase {
    @Test
    void numbersLinkOnlyUnderAFittingNameAndTextsByTheirValuesAlone() throws Exception {
        Timestamp time = Timestamp.fromEpochMillis(0);
        other.create(
                "db.companies",
                OtherEngine.withRowIds().column("id", DataTypes.INT()).column("founded", DataTypes.DATE()),
                List.of(row(1, 0), row(2, 0), row(3, 0)));
        other.create(
                "db.products",
                OtherEngine.withRowIds().column("sku", DataTypes.STRING()),
                List.of(row("a-1"), row("b-2")));
        other.create(
                "db.orders",
                OtherEngine.withRowIds()
                        .column("company_id", DataTypes.DOUBLE())
                        .column("order_id", DataTypes.INT())
                        .column("quantity", DataTypes.INT())
                        .column("bought", DataTypes.STRING())
                        .column("shipped", DataTypes.TIMESTAMP())
                        .column("placed", DataTypes.TIMESTAMP()),
                List.of(
                        row(1.0, 70, 1, "a-1", null, time),
                        row(2.0, 71, 2, "a-1", time, time),
                        row(Double.NaN, 72, 3, "b-2", time, time),
                        row(2.0, 73, 1, "b-2", time, time),
                        row(9.0, 74, 1, "b-2", time, time)));
        Map<String, TableSnapshot> tables = new TreeMap<>();
        for (String name : List.of("companies", "products", "orders")) {
            tables.put(name, new Snapshots(warehouse).resolve(SnapshotChoice.latest(new TableName("db", name))));
        }

        LinkGuesses.Guesses guesses = LinkGuesses.of(tables);

        assertThat(guesses.tables())
                .isEqualTo(Map.of(
                        "companies", new LinkGuesses.GuessedTable("id", null),
                        "products", new LinkGuesses.GuessedTable("sku", null),
                        "orders", new LinkGuesses.GuessedTable("order_id", "placed")));
        assertThat(guesses.links())
                .containsExactlyInAnyOrder(
                        new LinkGuesses.GuessedLink("orders", "company_id", "companies", 0.75),
                        new LinkGuesses.GuessedLink("orders", "bought", "products", 1));
    }
}
