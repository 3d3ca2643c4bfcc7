package io.windrow.server.backup;

import io.windrow.server.startup.StartupException;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.postgresql.PGConnection;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Loads a backup's tables into an empty database, at the schema that they had. The next start migrates them. */
final class Restore {
    private Restore() {}

    static void prepare(DataSource source, Contents contents) {
        JdbcClient database = JdbcClient.create(source);
        MigrationInfo[] migrations =
                Flyway.configure().dataSource(source).load().info().all();
        if (contents.format() > Contents.FORMAT
                || Stream.of(migrations)
                        .noneMatch(each -> each.getVersion().getVersion().equals(contents.schema()))) {
            throw new StartupException(
                    "The backup was made by a newer release of Windrow.", "Restore it with that release.");
        }
        boolean migratedFurther = Stream.of(migrations)
                .anyMatch(
                        each -> each.getState().isApplied() && each.getVersion().isNewerThan(contents.schema()));
        boolean used = Contents.tablesOf(database).keySet().stream()
                .anyMatch(table -> !table.equals("installation")
                        && database.sql("select exists (select from \"%s\")".formatted(table))
                                .query(Boolean.class)
                                .single());
        if (migratedFurther || used) {
            throw new StartupException(
                    "The database has been used, and a restore never overwrites one.",
                    "Name a new home, or an empty database.");
        }
        Flyway.configure().dataSource(source).target(contents.schema()).load().migrate();
    }

    /** The caller commits. */
    static void load(Connection connection, Archive archive) throws IOException, SQLException {
        JdbcClient database = JdbcClient.create(new SingleConnectionDataSource(connection, true));
        Contents contents = archive.contents();
        database.sql("delete from installation").update();
        for (Map.Entry<String, String> table : Contents.tablesOf(database).entrySet()) {
            archive.read(
                    Contents.entryOf(table.getKey()),
                    rows -> connection
                            .unwrap(PGConnection.class)
                            .getCopyAPI()
                            .copyIn("copy \"%s\" (%s) from stdin".formatted(table.getKey(), table.getValue()), rows));
            if (table.getValue().contains("\"position\"")) {
                var unused = database.sql(
                                "select setval(pg_get_serial_sequence('%1$s', 'position'), max(position)) from %1$s"
                                        .formatted(table.getKey()))
                        .query()
                        .singleRow();
            }
        }
        if (!contents.hasWarehouse()) {
            // The server that was backed up may since have finished these pins, in the warehouse that both use.
            database.sql("delete from pin_tag where version_id is null").update();
        }
    }
}
